package org.ibscope.caller.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what {@link Files} does into requests to the client. */
final class ClientFileProvider extends FileSystemProvider {
    private static final int CHUNK = 1 << 20;

    private final ClientFileSystem.Link link;

    ClientFileProvider(ClientFileSystem.Link link) {
        this.link = link;
    }

    String ask(String verb, Path file, Object argument) throws IOException {
        // To Java the empty path is the working folder.
        String name = file.toString().isEmpty() ? "." : file.toString();
        return new String(ask(file, verb, name, argument.toString().getBytes(UTF_8)), UTF_8);
    }

    private byte[] ask(Path file, String verb, String subject, byte[] argument) throws IOException {
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        request.writeBytes((verb + "\0" + subject + "\0").getBytes(UTF_8));
        request.writeBytes(argument);
        try {
            return link.ask(request.toByteArray());
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw switch (String.valueOf(e.getMessage())) {
                case FileServer.MISSING -> new NoSuchFileException(file.toString());
                case FileServer.DENIED -> new AccessDeniedException(file.toString());
                case FileServer.EXISTS -> new FileAlreadyExistsException(file.toString());
                default -> new FileSystemException(file.toString(), null, e.getMessage());
            };
        }
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path file, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        String letters = FileServer.OPEN_OPTIONS.entrySet().stream()
                .filter(option -> options.contains(option.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.joining());
        return new OpenFile(file, ask("open", file, letters));
    }

    /** Each read is a question to the client, so it asks for much at a time. */
    @Override
    public InputStream newInputStream(Path file, OpenOption... options) throws IOException {
        return new BufferedInputStream(super.newInputStream(file, options), CHUNK / 8);
    }

    /** It is read or written from start to end, as a pipe is. */
    private final class OpenFile implements SeekableByteChannel {
        private final Path file;
        private final String handle;
        private long position;
        private boolean open = true;

        OpenFile(Path file, String handle) {
            this.file = file;
            this.handle = handle;
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            int wanted = Math.min(CHUNK, target.remaining());
            byte[] bytes = ask(file, "read", handle, Integer.toString(wanted).getBytes(UTF_8));
            target.put(bytes);
            position += bytes.length;
            return bytes.length == 0 && wanted > 0 ? -1 : bytes.length;
        }

        @Override
        public int write(ByteBuffer source) throws IOException {
            int length = source.remaining();
            while (source.hasRemaining()) {
                byte[] bytes = new byte[Math.min(CHUNK, source.remaining())];
                source.get(bytes);
                ask(file, "write", handle, bytes);
            }
            position += length;
            return length;
        }

        @Override
        public void close() throws IOException {
            // The client may give the handle to another file afterwards.
            if (open) {
                open = false;
                ask(file, "close", handle, new byte[0]);
            }
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public long size() throws IOException {
            return Files.size(file);
        }

        @Override
        public SeekableByteChannel position(long to) throws IOException {
            throw new FileSystemException(file.toString(), null, "Illegal seek");
        }

        @Override
        public SeekableByteChannel truncate(long size) throws IOException {
            return position(size);
        }
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String name : ask("list", folder, "").split("/", -1)) {
            if (!name.matches("\\.{0,2}") && filter.accept(folder.resolve(name))) {
                entries.add(folder.resolve(name));
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        ask("mkdir", folder, "");
    }

    @Override
    public void delete(Path file) throws IOException {
        ask("remove", file, "");
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        if (!List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)) {
            makeWay(to, options);
        }
        ask("rename", from, to);
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) throws IOException {
        makeWay(to, options);
        if (!Files.exists(to) || !isSameFile(from, to)) {
            try (InputStream in = newInputStream(from);
                    OutputStream out = newOutputStream(to)) {
                in.transferTo(out);
            }
        }
    }

    private static void makeWay(Path target, CopyOption... options) throws IOException {
        if (!List.of(options).contains(StandardCopyOption.REPLACE_EXISTING)
                && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(target.toString());
        }
    }

    @Override
    public void checkAccess(Path file, AccessMode... modes) throws IOException {
        ask("access", file, Stream.of(modes).map(FileServer.ACCESS_MODES::get).collect(Collectors.joining()));
    }

    private FileStatus status(Path file, LinkOption... options) throws IOException {
        return FileStatus.parse(ask(options.length == 0 ? "stat" : "lstat", file, ""));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path file, Class<A> type, LinkOption... options)
            throws IOException {
        if (type != BasicFileAttributes.class) {
            throw new UnsupportedOperationException(type.getName());
        }
        return type.cast(status(file, options));
    }

    @Override
    public Map<String, Object> readAttributes(Path file, String names, LinkOption... options) throws IOException {
        Map<String, Object> all = new HashMap<>(status(file, options).byName());
        all.keySet()
                .removeIf(name -> !names.endsWith("*")
                        && !List.of(names.split("[:,]", -1)).contains(name));
        return all;
    }

    @Override
    public void setAttribute(Path file, String name, Object value, LinkOption... options) throws IOException {
        if (!name.equals("unix:mode")) {
            throw new UnsupportedOperationException(name);
        }
        ask("chmod", file, value);
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path file, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return one.equals(other) || status(one).fileKey().equals(ClientFileSystem.identity(other));
    }

    @Override
    public boolean isHidden(Path file) {
        return String.valueOf(file.getFileName()).startsWith(".");
    }

    @Override
    public String getScheme() {
        return "client";
    }

    @Override
    public FileStore getFileStore(Path file) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }
}
