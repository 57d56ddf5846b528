package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.caller.Client;
import org.ibscope.command.Invocation;
import org.ibscope.command.ServiceSettings;
import org.ibscope.command.Streams;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** One run's streams. It keeps the progress line out of the way of what is printed. */
final class CommandRun implements Invocation {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final String CLEAR_LINE = "\r\033[K";

    private final String name;
    private final List<String> arguments;
    private final Streams streams;
    final CommandCaller caller;
    private final RawOutput raw;
    private final PrintWriter out;
    private final PrintStream err;
    private long nextProgress = System.nanoTime() + QUIET_NANOS;
    private boolean progressShown;

    /** Standard output cannot be written. PrintWriter would swallow an IOException. */
    static final class OutputFailed extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutputFailed(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    CommandRun(String name, List<String> arguments, Streams streams, CommandCaller caller) {
        this.arguments = new ArrayList<>(arguments);
        this.name = name;
        this.streams = streams;
        this.caller = caller;
        raw = new RawOutput(streams.out());
        out = new PrintWriter(new Utf8Writer(new BufferedOutputStream(new Output(), 1 << 16)));
        err = new PrintStream(streams.err(), true, UTF_8);
    }

    @Override
    public Streams streams() {
        return new Streams(
                streams.in(),
                raw,
                streams.err(),
                streams.workingDirectory(),
                streams.outIsTerminal(),
                streams.errIsTerminal());
    }

    /** Writes what is left, and throws if any output was lost. */
    void finish() {
        raw.end().ifPresent(failure -> {
            throw new OutputFailed(failure);
        });
        out.flush();
    }

    @Override
    public PrintWriter out() {
        return out;
    }

    @Override
    public void warn(String message) {
        try {
            // What came before it on standard output is shown before it.
            out.flush();
        } catch (OutputFailed e) {
            // The last flush reports that.
        }

        printError(name + ": " + Text.printable(message) + "\n");
    }

    void printError(String text) {
        clearProgress();
        err.print(text);
        err.flush();
    }

    @Override
    public void progress(Supplier<String> status) {
        if (streams.errIsTerminal() && System.nanoTime() - nextProgress >= 0) {
            nextProgress = System.nanoTime() + REDRAW_NANOS;
            progressShown = true;
            err.print(CLEAR_LINE + Text.printable(status.get()));
            err.flush();
        }
    }

    void clearProgress() {
        if (progressShown) {
            progressShown = false;
            err.print(CLEAR_LINE);
            err.flush();
        }
    }

    @Override
    public Path path(String text) {
        try {
            return caller.locate(text, streams.workingDirectory());
        } catch (InvalidPathException e) {
            throw new InputException(Text.quote(text) + " is not a file name in this locale", e);
        }
    }

    @Override
    public Optional<String> setting(String key) {
        return caller.property("ibscope." + key);
    }

    @Override
    public Optional<Path> fileSetting(String key) {
        return caller.fileProperty("ibscope." + key);
    }

    @Override
    public Map<String, String> environment() {
        return caller.environment();
    }

    @Override
    public ServiceSettings service() {
        return caller;
    }

    @Override
    public Optional<String> askSecret(String prompt) {
        return streams.errIsTerminal() ? caller.secret(prompt) : Optional.empty();
    }

    @Override
    public Optional<Boolean> askYesNo(String question) {
        if (!streams.errIsTerminal() || !setting("terminals").orElse("").contains("0")) {
            return Optional.empty();
        }
        out.flush();
        printError(Text.printable(question) + " [y/N] ");
        Client client = caller.client();
        if (client == null) {
            Keyboard.await(streams.in());
        }
        return Optional.of(Keyboard.line(client == null ? streams.in() : client.in())
                .strip()
                .matches("(?i)y|yes"));
    }

    @Override
    public String commandLine() {
        return Stream.concat(Stream.of(name), arguments.stream())
                .map(word -> word.matches("[\\w@%+=:,./*-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    @Override
    public void conceal(String text) {
        // A key may be attached to its option, as in -y0x12.
        arguments.replaceAll(word -> word.equals(text) || (word.startsWith("-") && word.endsWith(text))
                ? word.substring(0, word.length() - text.length()) + "***"
                : word);
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            clearProgress();
            try {
                streams.out().write(bytes, offset, length);
                streams.out().flush();
            } catch (IOException e) {
                throw new OutputFailed(e);
            }
        }
    }
}
