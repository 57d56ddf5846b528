package org.ibscope.launcher;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.SplittableRandom;
import org.ibscope.caller.files.ClientFileSystem;
import org.jspecify.annotations.Nullable;

/** A listening Unix socket that only its owner can open. Each failure's message names it. */
final class SocketFile implements AutoCloseable {
    /** Java takes 106 bytes as a socket's address. A longer path loses its folders, and gets /proc/self/fd/N/ in front. */
    private static final int MAX_BYTES = 106, MAX_NAME_BYTES = 84;

    private static final int TYPE_BITS = 0xf000, SOCKET_TYPE = 0xc000, BACKLOG = 1024;

    final ServerSocketChannel channel;
    private final Path path;
    private final String identity;

    private SocketFile(ServerSocketChannel channel, Path path) {
        this.channel = channel;
        this.path = path;
        this.identity = ClientFileSystem.identity(path);
    }

    /** A socket's address, however long its path is. It is valid until it is closed. */
    private static final class Address implements AutoCloseable {
        private final @Nullable FileChannel folder;
        private Path name;

        Address(Path path) throws IOException {
            name = path;
            Path parent = path.resolveSibling(".");
            folder = bytes(path) > MAX_BYTES ? FileChannel.open(parent) : null;
            if (folder != null) {
                // Java does not tell a descriptor's number.
                for (Path descriptor : Folders.entries(Path.of("/proc/self/fd"))) {
                    if (areSame(descriptor.toString(), parent.toString())) {
                        name = descriptor.resolve(path.getFileName());
                    }
                }
            }
        }

        @Override
        public void close() throws IOException {
            if (folder != null) {
                folder.close();
            }
        }
    }

    private static int bytes(@Nullable Path path) {
        return String.valueOf(path).getBytes(StandardCharsets.UTF_8).length;
    }

    static boolean areSame(String one, String other) {
        return ClientFileSystem.identity(Path.of(one)).equals(ClientFileSystem.identity(Path.of(other)));
    }

    static void connect(SocketChannel channel, String name) throws IOException {
        try (Address address = new Address(Path.of(name))) {
            channel.connect(UnixDomainSocketAddress.of(address.name));
        }
    }

    /** Refuses a path that is in use, and removes a socket on which nothing listens. */
    static void clear(String name) throws IOException {
        Path path = Path.of(name);
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            if (bytes(path) > MAX_BYTES && bytes(path.getFileName()) > MAX_NAME_BYTES) {
                throw new IOException("its name is too long");
            }
            if (!Files.isDirectory(path.resolveSibling("."))) {
                throw new IOException("its folder is not there");
            }
            if (((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & TYPE_BITS)
                    != SOCKET_TYPE) {
                throw new IOException("something that is no socket has that name");
            }
            try {
                probe.configureBlocking(false);
                connect(probe, name);
                throw new IOException("a service is already listening there");
            } catch (ConnectException stale) {
                Files.delete(path);
            }
        } catch (NoSuchFileException free) {
            // As it should be.
        } catch (IOException e) {
            throw refusal(name, e);
        }
    }

    /** Binds in a closed folder and then links the socket into place, so that it is never open to others nor deaf. */
    static SocketFile listen(String name) throws IOException {
        clear(name);
        Path path = Path.of(name);
        Path folder =
                path.resolveSibling("." + Integer.toString(new SplittableRandom().nextInt(36 * 36 * 36 * 36), 36));
        Path draft = folder.resolve("s");
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try (Address address = new Address(draft)) {
                channel.bind(UnixDomainSocketAddress.of(address.name), BACKLOG);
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
            throw refusal(name, e);
        }
    }

    private static IOException refusal(String name, IOException cause) {
        return new IOException(
                Printable.of("cannot use the socket " + name + ": " + LaunchException.cause(cause)), cause);
    }

    /** Leaves the name alone if it has since been given to something else. */
    @Override
    public void close() {
        try (channel) {
            if (ClientFileSystem.identity(path).equals(identity)) {
                Files.delete(path);
            }
        } catch (IOException e) {
            System.err.println("ibscope: could not remove " + path + ": " + LaunchException.cause(e));
        }
    }
}
