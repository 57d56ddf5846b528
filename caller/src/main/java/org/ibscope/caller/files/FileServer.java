package org.ibscope.caller.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Java client's answers about its files. client.c gives the same. For one thread. */
public final class FileServer implements ClientFileSystem.Link {
    static final String MISSING = "No such file or directory", DENIED = "Permission denied", EXISTS = "File exists";

    static final Map<String, OpenOption> OPEN_OPTIONS = Map.of(
            "r", StandardOpenOption.READ,
            "w", StandardOpenOption.WRITE,
            "a", StandardOpenOption.APPEND,
            "t", StandardOpenOption.TRUNCATE_EXISTING,
            "c", StandardOpenOption.CREATE,
            "x", StandardOpenOption.CREATE_NEW,
            "s", StandardOpenOption.DSYNC);
    static final Map<AccessMode, String> ACCESS_MODES =
            Map.of(AccessMode.READ, "r", AccessMode.WRITE, "w", AccessMode.EXECUTE, "x");

    private final List<FileChannel> opened = new ArrayList<>();

    @Override
    public byte[] ask(byte[] request) throws IOException {
        int[] ends = {0, 0};
        for (int at = 0, found = 0; found < ends.length; at++) {
            if (request[at] == 0) {
                ends[found++] = at;
            }
        }
        String verb = new String(request, 0, ends[0], UTF_8);
        String subject = new String(request, ends[0] + 1, ends[1] - ends[0] - 1, UTF_8);
        byte[] argument = Arrays.copyOfRange(request, ends[1] + 1, request.length);
        try {
            return List.of("read", "write", "close").contains(verb)
                    ? use(opened.get(Integer.parseInt(subject)), verb, argument)
                    : answer(verb, Path.of(subject), new String(argument, UTF_8))
                            .getBytes(UTF_8);
        } catch (FileSystemException e) {
            throw new IOException(
                    e instanceof NoSuchFileException
                            ? MISSING
                            : e instanceof AccessDeniedException
                                    ? DENIED
                                    : e instanceof FileAlreadyExistsException
                                            ? EXISTS
                                            : e.getReason() != null
                                                    ? e.getReason()
                                                    : e.getClass().getSimpleName(),
                    e);
        }
    }

    private static byte[] use(FileChannel file, String verb, byte[] argument) throws IOException {
        if (verb.equals("read")) {
            byte[] bytes = new byte[Integer.parseInt(new String(argument, UTF_8))];
            return Arrays.copyOf(bytes, Math.max(0, file.read(ByteBuffer.wrap(bytes))));
        }
        if (verb.equals("write")) {
            Channels.newOutputStream(file).write(argument);
        } else {
            file.close();
        }
        return new byte[0];
    }

    private String answer(String verb, Path file, String argument) throws IOException {
        return switch (verb) {
            case "stat" -> FileStatus.text(file);
            case "lstat" -> FileStatus.text(file, LinkOption.NOFOLLOW_LINKS);
            case "realpath" -> file.toRealPath().toString();
            case "open" -> open(file, argument);
            case "list" -> {
                try (Stream<Path> entries = Files.list(file)) {
                    yield entries.map(entry -> entry.getFileName() + "/").collect(Collectors.joining());
                }
            }
            default -> {
                act(verb, file, argument);
                yield "";
            }
        };
    }

    private static void act(String verb, Path file, String argument) throws IOException {
        switch (verb) {
            case "access" ->
                file.getFileSystem()
                        .provider()
                        .checkAccess(
                                file,
                                Stream.of(AccessMode.values())
                                        .filter(mode -> argument.contains(String.valueOf(ACCESS_MODES.get(mode))))
                                        .toArray(AccessMode[]::new));
            case "mkdir" -> Files.createDirectory(file);
            case "remove" -> Files.delete(file);
            case "rename" -> Files.move(file, Path.of(argument), StandardCopyOption.ATOMIC_MOVE);
            case "chmod" -> Files.setAttribute(file, "unix:mode", Integer.parseInt(argument));
            default -> throw new IOException("Operation not supported");
        }
    }

    private String open(Path file, String letters) throws IOException {
        Set<OpenOption> options = new HashSet<>();
        OPEN_OPTIONS.forEach((letter, option) -> {
            if (letters.contains(letter)) {
                options.add(option);
            }
        });
        FileChannel channel = FileChannel.open(file, options);
        opened.add(channel);
        if (options.contains(StandardOpenOption.CREATE_NEW)) {
            try {
                // It tells other writers that this draft is not abandoned.
                var unused = channel.tryLock();
            } catch (IOException e) {
                // The file system has no locks.
            }
        }
        return Integer.toString(opened.size() - 1);
    }
}
