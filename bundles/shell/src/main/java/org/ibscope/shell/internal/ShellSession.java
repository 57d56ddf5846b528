package org.ibscope.shell.internal;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.SyntaxError;
import org.apache.felix.gogo.runtime.Token;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Job;
import org.apache.felix.service.command.Process;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.util.IbException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A Gogo session. It remembers the highest exit status of the commands that it has run. */
final class ShellSession implements AutoCloseable {
    private static final String KEY = ".ibscope";

    private static final int SETTLE_MILLIS = 1500, INTERRUPTED = 130, PIPE_CLOSED = 141;

    private final ReadWriteLock running = new ReentrantReadWriteLock();
    private final CommandSession gogo;
    private final WordExpander words = new WordExpander();
    private final Invocation call;
    private final AtomicInteger worst = new AtomicInteger();
    private volatile @Nullable Integer exitStatus;

    ShellSession(
            CommandProcessor processor,
            Commands commands,
            Invocation call,
            InputStream in,
            OutputStream out,
            OutputStream err) {
        this.call = call;
        gogo = processor.createSession(in, out, err);
        gogo.currentDir(call.streams().workingDirectory());
        gogo.put(KEY, this);
        words.addTo(gogo);
        gogo.setJobListener((job, before, now) -> {
            if (now == Job.Status.Done) {
                checkRedirection(job);
            }
        });
        gogo.put("SCOPE", GogoCommands.SCOPE + ":*");
        FelixCommands.correct(gogo);

        gogo.put("exit", (Function) (session, arguments) -> exit(arguments));
        gogo.put("help", (Function) (session, arguments) -> help(commands, arguments));
        // A variable is found before a command, and there is a command of this name.
        gogo.put(ReportFunction.NAME, new ReportFunction(commands));
    }

    static @Nullable ShellSession of(CommandSession session) {
        return session.get(KEY) instanceof ShellSession shell ? shell : null;
    }

    private Object exit(List<Object> arguments) {
        exitStatus = arguments.isEmpty()
                ? worst.get()
                : Numbers.parseInt("exit status", String.valueOf(arguments.get(0)), 0, 255);
        throw new IbException("exit");
    }

    private @Nullable Object help(Commands commands, List<Object> arguments) {
        Process process = Process.Utils.current();
        if (arguments.isEmpty()) {
            process.out()
                    .print("Commands; each takes --help, and the ib: may be left out:\n  "
                            + String.join(
                                    "\n  ",
                                    commandNames()
                                            .filter(name -> name.startsWith(GogoCommands.SCOPE + ":"))
                                            .toList())
                            + "\nBuilt in: " + String.join(" ", GogoBuiltins.names()) + " exit"
                            + "\nFor bundles: lb install update start stop uninstall; felix:help tells more\n");
        } else {
            commands.run(
                    bare(String.valueOf(arguments.get(0))),
                    List.of("--help"),
                    new Streams(process.in(), process.out(), process.out(), gogo.currentDir(), false, false));
        }
        return null;
    }

    static String bare(String name) {
        return name.replaceFirst("^" + GogoCommands.SCOPE + ":", "");
    }

    /** Every command's full name. */
    Stream<String> commandNames() {
        return Stream.concat(
                        ((Collection<?>) gogo.get(".commands")).stream().map(String::valueOf),
                        Stream.of("exit", "help"))
                .sorted();
    }

    CommandSession gogo() {
        return gogo;
    }

    Invocation call() {
        return call;
    }

    WordExpander words() {
        return words;
    }

    /** Runs one of ibscope's commands. The session may also be that of another Gogo console in the same framework. */
    static int runCommand(
            CommandSession session, Commands commands, String name, List<String> arguments, Streams streams) {
        ShellSession shell = of(session);
        return shell == null
                ? commands.run(name, arguments, streams)
                : shell.track(() -> commands.run(name, arguments, streams, shell.call));
    }

    private int track(IntSupplier command) {
        running.readLock().lock();
        try {
            int status = command.getAsInt();
            record(status == PIPE_CLOSED ? IbCommand.CLEAN : status);
            return status;
        } finally {
            running.readLock().unlock();
        }
    }

    /** Waits for an interrupted command to end. Gogo returns at once, and the command would print over the prompt. */
    void awaitCommands() {
        try {
            if (running.writeLock().tryLock(SETTLE_MILLIS, TimeUnit.MILLISECONDS)) {
                running.writeLock().unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reports a failed write to a file after {@code >}, which Gogo ignores. */
    private void checkRedirection(Job job) {
        List<Process> pipeline = job.processes();
        Process last = pipeline.isEmpty() ? null : pipeline.get(pipeline.size() - 1);
        if (last != null
                && !last.isTty(1)
                && last.out() != null
                && job.result().exception() == null
                && last.out().checkError()) {
            fail("cannot write all the output of "
                    + Text.quote(
                            ScriptRewriter.restore(job.command().toString()).strip()) + "; is the disk full?");
        }
    }

    private void record(int status) {
        worst.accumulateAndGet(status, Math::max);
    }

    /** What {@code exit} was given, or else the highest status of any command: a script does not hide a failure. */
    int status() {
        return Objects.requireNonNullElseGet(exitStatus, worst::get);
    }

    boolean hasExited() {
        return exitStatus != null;
    }

    /**
     * Runs statements one by one and prints their results. A command that fails does not stop the rest; an error of
     * Gogo's own does.
     *
     * @param where gives the start of such an error's message from its line number
     */
    void run(String program, IntFunction<String> where) {
        List<Parser.Executable> tokens;
        try {
            tokens = new Parser(program).program().tokens();
        } catch (SyntaxError e) {
            // Gogo counts lines from 0.
            fail(where.apply(e.line() + 1) + e.getMessage());
            return;
        }
        int start = 0;
        try {
            for (Token token : tokens) {
                if (token instanceof Parser.Operator && (Token.eq(";", token) || Token.eq("\n", token))) {
                    statement(program.substring(start, token.start()));
                    start = token.start() + 1;
                }
            }
            statement(program.substring(start));
        } catch (InterruptedException e) {
            Optional.ofNullable(gogo.foregroundJob()).ifPresent(Job::interrupt);
            record(INTERRUPTED);
        } catch (Exception e) {
            String before = program.substring(0, start)
                    + program.substring(start).replaceFirst("(?s)^((?:\\s|#[^\n]*)*+).*", "$1");
            fail(where.apply((int) before.chars().filter(c -> c == '\n').count() + 1)
                    + (e instanceof CommandNotFoundException missing
                            ? e.getMessage() + " ("
                                    + call.setting("provider." + bare(missing.getCommand()))
                                            .orElse("help lists them") + ")"
                            : Objects.requireNonNullElse(e.getMessage(), e.toString())));
        }
    }

    private void statement(String text) throws Exception {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Object result = gogo.execute(ScriptRewriter.rewrite(text));
        boolean isAssignment = text.matches("(?s)(?:\\s|#[^\n]*)*+\\w+\\s*=.*");
        if (result != null && !isAssignment) {
            String shown = gogo.format(result, Converter.INSPECT).toString();
            gogo.getConsole().println(result instanceof Function ? ScriptRewriter.restore(shown) : shown);
        }
        gogo.getConsole().flush();
    }

    private void fail(String message) {
        if (!hasExited()) {
            call.warn(message);
            record(IbCommand.BAD_INPUT);
        }
    }

    @Override
    public void close() {
        gogo.close();
    }
}
