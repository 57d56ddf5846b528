package org.ibscope.command.internal;

import java.io.Console;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** Who a command runs for: this process's own user, or a client of the service with its own files and terminal. */
interface CommandCaller {
    /** A framework property, unless the caller has its own value. */
    @Nullable
    String property(String name);

    /** The name under which this process opens a file that the caller named. */
    Path locate(Path file, Path workingDirectory);

    Optional<String> secret(String prompt);

    /** A line typed on the terminal. */
    String line(InputStream in);

    /** The user who started this process. */
    record Local(Function<String, @Nullable String> properties) implements CommandCaller {
        @Override
        public @Nullable String property(String name) {
            return properties.apply(name);
        }

        @Override
        public Path locate(Path file, Path workingDirectory) {
            return against(Path.of("").toAbsolutePath(), file, workingDirectory);
        }

        @Override
        @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17.
        public Optional<String> secret(String prompt) {
            Console console = System.console();
            return Optional.ofNullable(console == null ? null : console.readPassword("%s", prompt))
                    .map(String::new);
        }

        @Override
        public String line(InputStream in) {
            Keyboard.await(in);
            return Keyboard.line(in);
        }
    }

    /** A client, from the parts that the launcher hands over. */
    record Remote(
            Function<String, @Nullable String> properties,
            Path directory,
            UnaryOperator<Path> files,
            Function<String, Optional<String>> secrets,
            InputStream keyboard)
            implements CommandCaller {
        @Override
        public @Nullable String property(String name) {
            return properties.apply(name);
        }

        @Override
        public Path locate(Path file, Path workingDirectory) {
            try {
                return files.apply(against(directory, file, workingDirectory));
            } catch (UncheckedIOException e) {
                throw new InputException(
                        String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), e);
            }
        }

        @Override
        public Optional<String> secret(String prompt) {
            return secrets.apply(prompt);
        }

        @Override
        public String line(InputStream in) {
            return Keyboard.line(keyboard);
        }
    }

    /** Left relative where that means the same, so that messages name the file as the user did. */
    private static Path against(Path start, Path file, Path workingDirectory) {
        return workingDirectory.toAbsolutePath().equals(start) ? file : workingDirectory.resolve(file);
    }
}
