package org.ibscope.repair.internal.isolate;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ibscope.command.Invocation;
import org.ibscope.command.ServiceSettings;
import org.ibscope.command.Streams;
import org.ibscope.repair.Repairs;
import org.osgi.framework.BundleContext;

/** Stands for a command's run where there is none: it has the process's settings, no output and nobody to ask. */
record UnattendedCall(Repairs.Caller caller, BundleContext framework) implements Invocation, ServiceSettings {
    @Override
    public Streams streams() {
        return new Streams(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Path.of("").toAbsolutePath(),
                false,
                false);
    }

    @Override
    public PrintWriter out() {
        return new PrintWriter(Writer.nullWriter());
    }

    @Override
    public void warn(String message) {
        caller.note().accept(message);
    }

    @Override
    public void progress(Supplier<String> status) {}

    @Override
    public Path path(String text) {
        return Path.of(text);
    }

    /** It lacks those that would let a reading be old or second-hand. */
    @Override
    public Optional<String> setting(String name) {
        return switch (name) {
            case "user" -> Optional.of(caller.user());
            case "max-age", "source" -> Optional.empty();
            default -> Optional.ofNullable(framework.getProperty("ibscope." + name));
        };
    }

    @Override
    public Optional<Path> fileSetting(String name) {
        return setting(name).map(Path::of);
    }

    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }

    @Override
    public ServiceSettings service() {
        return this;
    }

    @Override
    public Optional<String> askSecret(String prompt) {
        return Optional.empty();
    }

    @Override
    public Optional<Boolean> askYesNo(String question) {
        return Optional.empty();
    }

    @Override
    public String commandLine() {
        return caller.user();
    }

    @Override
    public void conceal(String text) {}

    @Override
    public <T> void offer(Class<T> type, Supplier<T> latest) {
        throw new IllegalStateException("only serve makes offers");
    }

    @Override
    public void takeClients(String device, int port) {
        throw new IllegalStateException("only serve takes clients");
    }

    @Override
    public <T> Optional<T> offered(Class<T> type) {
        return Optional.empty();
    }
}
