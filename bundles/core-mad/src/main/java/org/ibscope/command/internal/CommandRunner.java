package org.ibscope.command.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.ibscope.util.HeapAdvice;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses a command's arguments, runs it, and turns each way of failing into a message and an exit status. */
public final class CommandRunner {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRunner.class);

    /** What a shell reports for a process that SIGINT or SIGPIPE ended. */
    private static final int INTERRUPTED = 130, PIPE_CLOSED = 141;

    /** The launcher's, as its help has them. */
    private static final List<String> GLOBAL_OPTIONS = List.of(
            "--demo",
            "--sim FILE",
            "--faults FILE",
            "--record FILE",
            "--replay FILE",
            "--keys DIR",
            "--profile P",
            "--deploy DIR",
            "--socket PATH",
            "--max-age SECONDS",
            "--source scan|sa",
            "--timeout MS");

    private CommandRunner() {}

    public static int run(
            String name,
            IbCommand command,
            List<String> arguments,
            Streams streams,
            Function<String, @Nullable String> properties) {
        return runFor(CommandCaller.local(properties), name, command, arguments, streams);
    }

    static int runFor(CommandCaller caller, String name, IbCommand command, List<String> arguments, Streams streams) {
        CommandRun run = new CommandRun(name, arguments, streams, caller);
        try {
            int status = execute(name, command, arguments, run);
            run.finish();
            return status;
        } catch (CommandRun.OutputFailed e) {
            if (String.valueOf(e.getMessage()).matches("(?i).*(broken pipe|closed).*")) {
                return PIPE_CLOSED;
            }
            return fail(run, command, new InputException("cannot write the output: " + e.getMessage()));
        } catch (OutOfMemoryError e) {
            return fail(run, command, new IbException("out of memory. " + HeapAdvice.text()));
        } catch (RuntimeException | LinkageError e) {
            return fail(run, command, new IbException(internalError(name, e)));
        } catch (Throwable e) {
            run.warn(internalError(name, e));
            return IbCommand.INCOMPLETE;
        } finally {
            run.clearProgress();
        }
    }

    private static String internalError(String name, Throwable failure) {
        LOG.debug("{} failed", name, failure);
        return "internal error: " + failure + " (IBSCOPE_LOG=debug shows where)";
    }

    private static int execute(String name, IbCommand command, List<String> arguments, CommandRun run) {
        CommandLine line = GetoptParser.describe(name, command).registerConverter(Path.class, run::path);
        CommandSpec spec = line.getCommandSpec();
        try {
            ParseResult parsed = GetoptParser.parse(line, arguments);
            if (!parsed.isUsageHelpRequested() && !parsed.isVersionHelpRequested()) {
                // As the process's status would be. To a client, -1 means that it must run the command itself.
                return command.run(run) & 0xff;
            }
            String text = parsed.isUsageHelpRequested()
                    ? line.getUsageMessage()
                    : name + " (ibscope) " + run.setting("version").orElse("") + "\n";
            // The C tools treat help as a usage error, and print it and their version on standard error.
            if (spec.exitCodeOnUsageHelp() == 0) {
                run.out().print(text);
            } else {
                run.printError(text);
            }
            return parsed.isUsageHelpRequested() ? spec.exitCodeOnUsageHelp() : 0;
        } catch (ParameterException e) {
            if (e.getCause() instanceof IbException failure) {
                return fail(run, command, failure);
            }
            run.warn(misplacedOption(e, name).orElse(e.getMessage() + " (see " + name + " --help)"));
            return spec.exitCodeOnInvalidInput();
        } catch (IbException e) {
            // Cleared before anything is written, because an interrupt closes a stream that is backed by a channel.
            boolean interrupted = Thread.interrupted();
            run.out().flush();
            return interrupted ? INTERRUPTED : fail(run, command, e);
        }
    }

    /** The compatible tools are called by their own names, with no place for a global option. */
    private static Optional<String> misplacedOption(ParameterException failure, String name) {
        return failure instanceof UnmatchedArgumentException unknown
                        && failure.getCommandLine().getCommandSpec().exitCodeOnUsageHelp() == 0
                ? unknown.getUnmatched().stream()
                        .map(word -> word.split("=", 2)[0])
                        .flatMap(word -> GLOBAL_OPTIONS.stream().filter(usage -> (usage + " ").startsWith(word + " ")))
                        .findFirst()
                        .map(usage ->
                                usage.split(" ", 2)[0] + " belongs before the command: ibscope " + usage + " " + name)
                : Optional.empty();
    }

    private static int fail(CommandRun run, IbCommand command, IbException failure) {
        run.warn(String.valueOf(failure.getMessage()));
        return command.failureStatus(failure);
    }
}
