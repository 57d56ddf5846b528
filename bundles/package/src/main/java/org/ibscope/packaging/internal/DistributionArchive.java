package org.ibscope.packaging.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.ibscope.util.InputException;

/** Packs an installation's files as a tar.gz that unpacks to ibscope/, with root as every owner. */
final class DistributionArchive {
    private static final Path TOP = Path.of("ibscope");
    private static final int EXECUTABLE = 0755, PLAIN = 0644;

    private final TarArchiveOutputStream tar;
    private final Set<Path> folders = new HashSet<>();

    private DistributionArchive(TarArchiveOutputStream tar) {
        this.tar = tar;
    }

    /** @param files by their paths in the installation. A link stays a link */
    static byte[] pack(SortedMap<Path, Path> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes, 1 << 16), "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            DistributionArchive archive = new DistributionArchive(tar);
            for (Map.Entry<Path, Path> file : files.entrySet()) {
                archive.add(file.getKey(), file.getValue());
            }
        } catch (IOException e) {
            throw new InputException("cannot read a file for the package: " + e.getMessage(), e);
        }
        return bytes.toByteArray();
    }

    private void add(Path path, Path file) throws IOException {
        Path name = TOP.resolve(path);
        long seconds =
                Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).to(TimeUnit.SECONDS);
        FileTime time = FileTime.from(Math.max(0, seconds), TimeUnit.SECONDS);
        for (int depth = 1; depth < name.getNameCount(); depth++) {
            if (folders.add(name.subpath(0, depth))) {
                write(new TarArchiveEntry(name.subpath(0, depth) + "/"), EXECUTABLE, time, new byte[0]);
            }
        }
        if (Files.isSymbolicLink(file)) {
            TarArchiveEntry link = new TarArchiveEntry(name.toString(), TarConstants.LF_SYMLINK);
            link.setLinkName(Files.readSymbolicLink(file).toString());
            write(link, EXECUTABLE, time, new byte[0]);
        } else {
            int mode = !path.toString().endsWith(".jar") && Files.isExecutable(file) ? EXECUTABLE : PLAIN;
            write(new TarArchiveEntry(name.toString()), mode, time, Files.readAllBytes(file));
        }
    }

    private void write(TarArchiveEntry entry, int mode, FileTime time, byte[] content) throws IOException {
        entry.setMode(mode);
        entry.setModTime(time);
        entry.setNames("root", "root");
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
    }
}
