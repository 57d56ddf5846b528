package org.ibscope.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The one place where users' files are read and written, so that each failure names the file and the cause. */
public final class UserFiles {
    /** Several times the topology of the largest subnet that LIDs allow. */
    private static final int MAX_BYTES = 256 << 20;

    private static final int MAX_LINE = 1 << 16;

    private UserFiles() {}

    /** Reads a whole file, which may be a pipe. */
    public static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) <= MAX_BYTES) {
                byte[] bytes = in.readNBytes(MAX_BYTES);
                if (in.read() < 0) {
                    return bytes;
                }
            }
            throw new InputException("cannot read " + file + ": it is larger than " + (MAX_BYTES >> 20) + " MiB");
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + cause(e), e);
        }
    }

    /**
     * Hands over a text file's lines, stripped, but for blank ones and those that begin with {@code #}. An
     * InputException from {@code reader} is thrown on with the file and the line in front.
     */
    public static void eachLine(Path file, Consumer<String> reader) {
        streamLines(file, (line, number) -> {
            if (!line.isEmpty() && !line.startsWith("#")) {
                reader.accept(line);
            }
        });
    }

    /**
     * Hands over a text file's lines, stripped, with their numbers. It holds one line at a time, so the file may have any
     * size. Errors are as for {@link #eachLine}.
     */
    public static void streamLines(Path file, ObjIntConsumer<String> reader) {
        int number = 1;
        try (Reader in = decode(Files.newInputStream(file))) {
            StringBuilder line = new StringBuilder();
            char[] chunk = new char[1 << 16];
            char last = 0;
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                for (int i = 0; i < length; last = chunk[i++]) {
                    if (chunk[i] == '\r' || (chunk[i] == '\n' && last != '\r')) {
                        reader.accept(clean(line.toString()), number);
                        number++;
                        line.setLength(0);
                    } else if (chunk[i] != '\n' && line.append(chunk[i]).length() > MAX_LINE) {
                        throw new InputException("it is longer than " + Text.count(MAX_LINE, "character")
                                + ", so this is not the text that was expected");
                    }
                }
            }
            reader.accept(clean(line.toString()), number);
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + cause(e), e);
        } catch (InputException e) {
            throw InputException.at(file, number, e.getMessage());
        }
    }

    private static String clean(String line) {
        return Text.printable(line).replace('\u00a0', ' ').strip();
    }

    /** The file itself, or for a folder the files in it, by name, but for hidden ones. */
    public static List<Path> filesAt(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException("cannot read " + path + ": " + cause(e), e);
        }
    }

    /** Decodes UTF-8, or what a byte order mark announces. */
    public static String text(byte[] bytes) {
        try (Reader in = decode(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter(bytes.length);
            in.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@link #text}, or as spreadsheets also save: UTF-16 with no byte order mark, and Windows-1252. */
    public static String spreadsheetText(byte[] bytes) {
        String text = text(bytes);
        if (bytes.length > 3 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[2] == 0) != (bytes[3] == 0)) {
            return new String(bytes, bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
        }
        // No mark begins with a byte below 0xef.
        boolean marked = bytes.length > 0 && Byte.toUnsignedInt(bytes[0]) >= 0xef;
        return marked || text.indexOf('\ufffd') < 0 ? text : new String(bytes, Charset.forName("windows-1252"));
    }

    private static Reader decode(InputStream bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(in, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8);
    }

    /** Makes a folder and those above it, unless they are there. */
    public static void makeFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new InputException("cannot make the folder " + folder + ": " + cause(e), e);
        }
    }

    /** Replaces a file whole or not at all. A link, a device or a pipe is written through, in place. */
    public static void write(Path file, byte[] content) {
        try {
            boolean replaceable = Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.isWritable(file)
                    && Files.isWritable(file.resolveSibling("."));
            if (replaceable || Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
                replace(file, content);
            } else {
                Files.write(file, content);
            }
        } catch (IOException e) {
            throw new InputException("cannot write " + file + ": " + cause(e), e);
        }
    }

    private static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling(".ibscope-" + Long.toHexString(new SplittableRandom().nextLong()));
        try {
            Files.write(draft, content, StandardOpenOption.CREATE_NEW);
            if (Files.exists(file)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException named ? named.getReason() : e.getMessage())
                .toLowerCase(Locale.ROOT);
    }
}
