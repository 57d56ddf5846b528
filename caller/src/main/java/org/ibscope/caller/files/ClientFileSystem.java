package org.ibscope.caller.files;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files as a client sees them. The client opens each, so its mounts, rights, umask and descriptors hold, and a name
 * stays as the user typed it.
 */
public final class ClientFileSystem extends FileSystem {
    /** Sends a request to the client. */
    public interface Link {
        /** Returns the answer, or throws with the client's reason, as strerror words it. */
        byte[] ask(byte[] request) throws IOException;
    }

    private final ClientFileProvider provider;
    private final Path directory;

    /** @param directory the client's working folder */
    public ClientFileSystem(Path directory, Link link) {
        this.directory = directory;
        provider = new ClientFileProvider(link);
    }

    @Override
    public Path getPath(String first, String... more) {
        return wrap(Path.of(first, more));
    }

    private Path wrap(Path name) {
        return (Path) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, new Name(name));
    }

    private static @Nullable Object unwrap(@Nullable Object value) {
        return value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof Name name ? name.local : value;
    }

    /** A path of the client's. Names are put together as this process's own are, so a local path does that work. */
    private final class Name implements InvocationHandler {
        private final Path local;

        Name(Path local) {
            this.local = local;
        }

        @Override
        public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] arguments)
                throws Throwable {
            Object argument = arguments == null ? null : arguments[0];
            Object result = switch (method.getName()) {
                case "getFileSystem" -> ClientFileSystem.this;
                case "toAbsolutePath" -> directory.resolve(local);
                case "toRealPath" -> Path.of(provider.ask("realpath", local, ""));
                case "toUri" -> shared((Path) self).toURI();
                case "toFile" -> shared((Path) self);
                case "equals" -> argument instanceof Proxy && local.equals(unwrap(argument));
                case "register" -> throw new UnsupportedOperationException();
                default ->
                    method.isDefault()
                            ? InvocationHandler.invokeDefault(self, method, arguments)
                            : call(method, arguments);
            };
            return result instanceof Path path && !(result instanceof Proxy) ? wrap(path) : result;
        }

        private @Nullable Object call(Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
            for (int i = 0; arguments != null && i < arguments.length; i++) {
                arguments[i] = unwrap(arguments[i]);
            }
            try {
                return method.invoke(local, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        }

        /** A File is opened by the service, so there is one only where the name means the same to both. */
        private File shared(Path theirs) {
            Path own = directory.resolve(local);
            if (!identity(theirs).equals(identity(own))) {
                throw new UnsupportedOperationException(
                        "the service cannot open " + local + " by itself; run the command with --socket off");
            }
            return own.toFile();
        }
    }

    /** Equal for two names of one file, in this file system or the default one. Empty if there is no such file. */
    public static String identity(Path file) {
        try {
            var found = Files.readAttributes(file, "unix:dev,ino");
            return found.get("dev") + " " + found.get("ino");
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        PathMatcher local = FileSystems.getDefault().getPathMatcher(pattern);
        return path -> local.matches(Path.of(path.toString()));
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public void close() {
        // It ends with the connection.
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() throws IOException {
        throw new IOException("the service cannot follow a file; run the command with --socket off");
    }
}
