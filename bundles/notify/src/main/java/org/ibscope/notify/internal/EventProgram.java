package org.ibscope.notify.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The program of --on-event. It is run with no shell and no argument, once for each event. */
record EventProgram(Path path, Duration deadline) {
    static final Duration DEADLINE = Duration.ofSeconds(30);

    static EventProgram at(Path path) {
        if (!Files.isRegularFile(path) || !Files.isExecutable(path)) {
            throw new InputException("--on-event: " + Text.quote(path.toString())
                    + " is no executable file. Give a program's path, without arguments");
        }
        return new EventProgram(path.toAbsolutePath(), DEADLINE);
    }

    /** Returns why it failed, if it did. */
    Optional<String> run(Event event) throws InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder(path.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            return Optional.of("it could not be started: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
        // A program that does not read would block this thread past the deadline.
        Thread feeder = new Thread(() -> feed(process, event), "ibscope on-event input");
        feeder.setDaemon(true);
        feeder.start();
        try {
            if (!process.waitFor(deadline.toMillis(), TimeUnit.MILLISECONDS)) {
                return Optional.of("it was killed after " + deadline.toSeconds() + " s");
            }
            return process.exitValue() == 0 ? Optional.empty() : Optional.of("it exited with " + process.exitValue());
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.toHandle().destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private static void feed(Process process, Event event) {
        try (OutputStream in = process.getOutputStream()) {
            in.write((event.brief().json().line() + "\n").getBytes(UTF_8));
        } catch (IOException unread) {
            // It need not read its input. Its exit status counts.
        }
    }
}
