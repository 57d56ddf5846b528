package org.ibscope.launcher;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.SplittableRandom;

/** A listening Unix socket that only its owner can open. */
final class SocketFile implements AutoCloseable {
    /** Java binds 106 bytes, and the draft's name may be 6 longer than the socket's. */
    private static final int MAX_BYTES = 100;

    private static final int TYPE_BITS = 0xf000, SOCKET_TYPE = 0xc000, BACKLOG = 1024;

    final ServerSocketChannel channel;
    private final Path path;
    private final String identity;

    private SocketFile(ServerSocketChannel channel, Path path) {
        this.channel = channel;
        this.path = path;
        this.identity = FileView.identify(path);
    }

    static void checkLength(String name) throws LaunchException {
        int length = name.getBytes(StandardCharsets.UTF_8).length;
        if (length > MAX_BYTES) {
            throw refusal(
                    name,
                    "its path is too long: " + length + " bytes, where " + MAX_BYTES
                            + " fit a Unix socket; choose a shorter or a relative one");
        }
    }

    /** Refuses a path that is in use, and removes a socket on which nothing listens. */
    static void clear(String name) throws LaunchException {
        checkLength(name);
        Path path = Path.of(name);
        if (!Files.isDirectory(path.resolveSibling("."))) {
            throw refusal(name, "its folder is not there");
        }
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            if (((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & TYPE_BITS)
                    != SOCKET_TYPE) {
                throw refusal(name, "something that is no socket has that name");
            }
            try {
                probe.configureBlocking(false);
                probe.connect(UnixDomainSocketAddress.of(path));
                throw refusal(name, "a service is already listening there");
            } catch (ConnectException stale) {
                Files.delete(path);
            }
        } catch (NoSuchFileException free) {
            // As it should be.
        } catch (IOException e) {
            throw refusal(name, LaunchException.cause(e));
        }
    }

    /** Binds in a closed folder and then links the socket into place, so that it is never open to others nor deaf. */
    static SocketFile listen(String name) throws LaunchException {
        clear(name);
        Path path = Path.of(name);
        Path folder =
                path.resolveSibling("." + Integer.toString(new SplittableRandom().nextInt(36 * 36 * 36 * 36), 36));
        Path draft = folder.resolve("s");
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                channel.bind(UnixDomainSocketAddress.of(draft), BACKLOG);
                Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
                Files.createLink(path, draft);
                return new SocketFile(channel, path);
            } catch (IOException e) {
                channel.close();
                throw e;
            } finally {
                Files.deleteIfExists(draft);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw refusal(name, LaunchException.cause(e));
        }
    }

    private static LaunchException refusal(String name, String problem) {
        return new LaunchException(
                ExitStatus.BAD_INPUT, Printable.of("cannot use the socket " + name + ": " + problem));
    }

    /** Leaves the name alone if it has since been given to something else. */
    @Override
    public void close() {
        try (channel) {
            if (FileView.identify(path).equals(identity)) {
                Files.delete(path);
            }
        } catch (IOException e) {
            System.err.println("ibscope: could not remove " + path + ": " + LaunchException.cause(e));
        }
    }
}
