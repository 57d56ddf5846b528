package org.ibscope.command.internal;

import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.caller.Client;
import org.ibscope.caller.ServiceHost;
import org.ibscope.command.ServiceSettings;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/**
 * Who a command runs for: a client of the service, or else this process's own user.
 *
 * @param host null unless the command is that of a service
 * @param offers of this process's serve
 */
record CommandCaller(
        Function<String, @Nullable String> properties,
        @Nullable Client client,
        @Nullable ServiceHost host,
        Map<Class<?>, Supplier<?>> offers)
        implements ServiceSettings {

    static CommandCaller local(Function<String, @Nullable String> properties) {
        return new CommandCaller(properties, null, null, new ConcurrentHashMap<>());
    }

    /** A framework property, unless the caller has its own value. */
    Optional<String> property(String name) {
        String own = client == null ? null : client.settings().get(name);
        return Optional.ofNullable(own != null ? own : properties.apply(name)).filter(value -> !value.isEmpty());
    }

    /** The file that a property names, for whichever of the two processes was given it. */
    Optional<Path> fileProperty(String name) {
        return property(name)
                .map(file ->
                        client != null && client.settings().containsKey(name) ? locate(file, start()) : Path.of(file));
    }

    /** The folder in which the caller started. */
    Path start() {
        return client != null ? client.directory() : Path.of("").toAbsolutePath();
    }

    /** Left relative where that means the same, so that messages name the file as the user did. */
    Path locate(String name, Path workingDirectory) {
        return workingDirectory.toAbsolutePath().equals(start())
                ? workingDirectory.getFileSystem().getPath(name)
                : workingDirectory.resolve(name);
    }

    Map<String, String> environment() {
        return client != null ? client.environment() : System.getenv();
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17.
    Optional<String> secret(String prompt) {
        if (client != null) {
            return client.secrets().apply(prompt);
        }
        Console console = System.console();
        return Optional.ofNullable(console == null ? null : console.readPassword("%s", prompt))
                .map(String::new);
    }

    @Override
    public <T> void offer(Class<T> type, Supplier<T> latest) {
        if (host != null) {
            offers.put(type, latest);
        }
    }

    @Override
    public void takeClients(String device, int port) {
        try {
            if (host != null) {
                host.takeClients(device, port);
            }
        } catch (IOException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public <T> Optional<T> offered(Class<T> type) {
        return Optional.ofNullable(client == null ? null : offers.get(type)).map(latest -> type.cast(latest.get()));
    }
}
