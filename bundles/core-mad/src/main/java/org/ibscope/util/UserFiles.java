package org.ibscope.util;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** The one place where users' files are read and written, so that each failure names the file and the cause. */
public final class UserFiles {
    private static final String DRAFT = ".ibscope-";

    /** A spreadsheet saves an empty row as its separators, and a failed formula as #N/A or #REF!, which is no comment. */
    private static final Pattern NO_ENTRY = Pattern.compile("[,; ]*(#(?!(N/A|[A-Z/0]+[!?])[,;]).*)?");

    private UserFiles() {}

    /** Reads a whole file, which may be a pipe. JSON may be gzipped. Any other compressed file is refused, as is one beyond the limits. */
    public static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new LimitedInput(file, in, Files.size(file), false).readAllBytes();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** The same for a stream, which stays open. */
    public static byte[] read(String name, InputStream in) {
        try {
            return new LimitedInput(Path.of(name), CloseShieldInputStream.wrap(in), 0, false).readAllBytes();
        } catch (IOException e) {
            throw unreadable(Path.of(name), e);
        }
    }

    /** Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
    public static String text(byte[] bytes) {
        return Encoding.of(bytes).decode(bytes);
    }

    /**
     * Hands over a text file's lines, stripped, but for empty ones and those that begin with {@code #}. An
     * InputException from {@code reader} is thrown on with the file and the line in front.
     */
    public static void eachLine(Path file, Consumer<String> reader) {
        eachLine(file, text(read(file)), reader);
    }

    /** The same for a file that has been read already, as a pipe can be only once. */
    public static void eachLine(Path file, String text, Consumer<String> reader) {
        boolean first = true;
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String raw = lines.next();
            if (raw.indexOf('\0') >= 0) {
                throw InputException.at(file, number, "it holds a zero byte, so the file is binary or damaged");
            }
            String line = clean(raw);
            if (NO_ENTRY.matcher(line).matches()) {
                continue;
            }
            try {
                reader.accept(line);
            } catch (InputException e) {
                throw InputException.at(
                        file,
                        number,
                        e.getMessage() + (first && lines.hasNext() ? " (a title or a header needs # in front)" : ""));
            }
            first = false;
        }
    }

    /**
     * Hands over all of a text file's lines, stripped, with their numbers. It holds one line at a time, so the file may be
     * far larger than memory. Errors are as for {@link #eachLine}.
     */
    public static void streamLines(Path file, ObjIntConsumer<String> reader) {
        try (InputStream source = Files.newInputStream(file)) {
            LimitedInput in = new LimitedInput(file, source, Files.size(file), true);
            in.skipNBytes(in.encoding.markBytes());
            BufferedReader lines = new BufferedReader(new InputStreamReader(in, in.encoding.charset()));
            int number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                try {
                    reader.accept(clean(line), number);
                } catch (InputException e) {
                    throw InputException.at(file, number, e.getMessage());
                }
            }
        } catch (IOException e) {
            throw unreadable(file, e);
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
            throw unreadable(path, e);
        }
    }

    private static InputException unreadable(Path file, IOException e) {
        return new InputException("cannot read " + file + ": " + cause(e), e);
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
        removeAbandonedDrafts(file.toAbsolutePath().resolveSibling("."));
        Path draft = file.resolveSibling(DRAFT + Long.toHexString(new SplittableRandom().nextLong()));
        try (SeekableByteChannel out = Files.newByteChannel(
                draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DSYNC)) {
            // A client of the service locks its draft itself. Where the file system has no locks, it goes without one.
            if (out instanceof FileChannel local) {
                tryLock(local, false);
            }
            if (Files.exists(file)) {
                Files.setAttribute(draft, "unix:mode", Files.getAttribute(file, "unix:mode"));
            }
            for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                out.write(rest);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Removes what killed writers have left in a folder. A writer holds a lock on its draft, and loses that when it is killed. An empty draft may be about to get its lock. Of a client's drafts only the age is known. */
    public static void removeAbandonedDrafts(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(
                folder, each -> String.valueOf(each.getFileName()).matches("\\" + DRAFT + "\\p{XDigit}{10,16}"))) {
            for (Path draft : drafts) {
                if (Files.isRegularFile(draft, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(draft)) {
                    boolean isOld = Files.getLastModifiedTime(draft)
                            .toInstant()
                            .isBefore(Instant.now().minusSeconds(60));
                    try (SeekableByteChannel in = Files.newByteChannel(draft)) {
                        if (in instanceof FileChannel local
                                ? (isOld || in.size() > 0) && tryLock(local, true)
                                : isOld) {
                            Files.delete(draft);
                        }
                    }
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // What is left is only untidy, and must not fail the write.
        }
    }

    /** Takes the lock if it can. Closing the channel gives it back. */
    private static boolean tryLock(FileChannel channel, boolean shared) {
        try {
            return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** Why a file operation failed, in the system's words and without the file's name. */
    public static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException named ? named.getReason() : e.getMessage())
                // java.io puts the reason in brackets behind the name.
                .replaceFirst("(?s)^.* \\(([^()]*)\\)$", "$1")
                .toLowerCase(Locale.ROOT);
    }
}
