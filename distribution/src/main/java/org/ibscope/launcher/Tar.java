package org.ibscope.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Writes POSIX ustar, with root as every owner. A library for it would lie on the class path of every command. */
final class Tar {
    private static final int BLOCK = 512, MAX_NAME = 100, MAX_FOLDER = 155;
    private static final int EXECUTABLE = 0755, PLAIN = 0644;

    private final OutputStream out;
    private final Set<Path> folders = new HashSet<>();

    private Tar(OutputStream out) {
        this.out = out;
    }

    /** @param files by their names in the archive. A link stays a link */
    static void write(SortedMap<Path, Path> files, OutputStream out) throws IOException {
        Tar tar = new Tar(out);
        for (Map.Entry<Path, Path> file : files.entrySet()) {
            tar.add(file.getKey(), file.getValue());
        }
        out.write(new byte[2 * BLOCK]);
    }

    private void add(Path name, Path file) throws IOException {
        long time = Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).to(TimeUnit.SECONDS);
        for (int depth = 1; depth < name.getNameCount(); depth++) {
            if (folders.add(name.subpath(0, depth))) {
                header(name.subpath(0, depth), '5', EXECUTABLE, 0, time, "");
            }
        }
        if (Files.isSymbolicLink(file)) {
            header(name, '2', EXECUTABLE, 0, time, Files.readSymbolicLink(file).toString());
        } else {
            byte[] content = Files.readAllBytes(file);
            header(
                    name,
                    '0',
                    name.getName(1).endsWith("bin") || name.getName(1).endsWith("compat") ? EXECUTABLE : PLAIN,
                    content.length,
                    time,
                    "");
            out.write(content);
            out.write(new byte[Math.floorMod(-content.length, BLOCK)]);
        }
    }

    private void header(Path name, char type, int mode, int size, long time, String target) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(BLOCK)
                .put(0, text(String.valueOf(name.getFileName()), MAX_NAME))
                .put(
                        100,
                        text(
                                "%07o\0%07o\0%07o\0%011o\0%011o\0        %c"
                                        .formatted(mode, 0, 0, size, Math.max(0, time), type),
                                BLOCK))
                .put(157, text(target, MAX_NAME))
                .put(257, text("ustar\0" + "00", BLOCK))
                .put(345, text(Objects.toString(name.getParent(), ""), MAX_FOLDER));
        // The checksum counts its own field as blanks.
        int sum = IntStream.range(0, BLOCK)
                .map(at -> Byte.toUnsignedInt(header.get(at)))
                .sum();
        out.write(header.put(148, text("%06o\0".formatted(sum), BLOCK)).array());
    }

    private static byte[] text(String text, int room) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length > room) {
            throw new IOException("the name " + text + " is longer than " + room + " bytes");
        }
        return bytes;
    }
}
