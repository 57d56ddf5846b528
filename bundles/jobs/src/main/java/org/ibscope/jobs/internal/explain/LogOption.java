package org.ibscope.jobs.internal.explain;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Stack;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.jobs.internal.JobService;
import org.ibscope.jobs.internal.log.AddressNames;
import org.ibscope.jobs.internal.log.JobLog;
import org.ibscope.jobs.log.LogReader;
import org.ibscope.util.InputException;
import org.ibscope.util.TimeRange;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code --log}, as a picocli mixin. */
final class LogOption {
    @Option(
            names = "--log",
            arity = "1..*",
            parameterConsumer = UpToNextOption.class,
            paramLabel = "FILE",
            description =
                    "Find the cause of the NCCL or UCX errors in a job's output. It may be gzipped; - is standard input. With --job, the default is the job's own output.")
    private List<String> files = new ArrayList<>();

    /** The parser lets a value look like an option, so it would take the next option for one more file. */
    static final class UpToNextOption implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            List<String> given = option.getValue();
            List<String> all = given == null ? new ArrayList<>() : new ArrayList<>(given);
            int before = all.size();
            while (!words.isEmpty() && !words.peek().matches("-.+")) {
                all.add(words.pop());
            }
            if (all.size() == before) {
                throw new ParameterException(command.commandLine(), "--log needs a file, or - for standard input");
            }
            option.setValue(all);
        }
    }

    private final List<LogReader> readers;
    private final JobService jobs;

    LogOption(List<LogReader> readers, JobService jobs) {
        this.readers = readers;
        this.jobs = jobs;
    }

    /** Reads the logs that were given, or else the job's own. Those count only if they have errors. */
    Optional<JobEvidence> evidence(@Nullable JobHosts job, Invocation call) {
        TimeRange run = job == null ? null : job.time();
        // The hosts' clocks differ a little from the scheduler's.
        JobLog log = new JobLog(
                readers,
                run == null
                        ? null
                        : new TimeRange(run.since().minusSeconds(5), run.until().plusSeconds(60)));
        if (!files.isEmpty()) {
            if (readers.isEmpty()) {
                throw new InputException("--log needs the bundle job-logs; ibscope bundles lists those that run");
            }
            files.forEach(name -> readGiven(log, name, call));
            return Optional.of(new LogEvidence(log, AddressNames::reverse, run));
        }
        String id = job == null ? null : job.id();
        if (id == null || readers.isEmpty()) {
            return Optional.empty();
        }
        for (String name : jobs.outputFiles(id, call)) {
            Path file = call.path(name);
            // The job's owner chose the name. A pipe or a device would never end.
            if (Files.isRegularFile(file)) {
                try {
                    read(log, name, file);
                } catch (InputException e) {
                    call.warn(e.getMessage() + ". Give a copy of the job's output with --log");
                }
            }
        }
        LogEvidence own = new LogEvidence(log, AddressNames::reverse, run);
        return own.hasErrors() ? Optional.of(own) : Optional.empty();
    }

    private static void readGiven(JobLog log, String name, Invocation call) {
        if (name.equals("-")) {
            try {
                log.read("standard input", call.streams().in());
            } catch (IOException e) {
                throw unreadable("standard input", e);
            }
        } else {
            read(log, name, call.path(name));
        }
    }

    private static void read(JobLog log, String name, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            log.read(name, in);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static InputException unreadable(String name, IOException e) {
        return new InputException(
                "cannot read " + name + ": " + (e instanceof EOFException ? "it is cut short" : UserFiles.cause(e)), e);
    }
}
