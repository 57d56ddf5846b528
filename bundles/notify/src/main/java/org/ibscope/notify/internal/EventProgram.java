package org.ibscope.notify.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.ibscope.fabric.watch.Event;
import org.ibscope.process.ProgramRun;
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
        ProcessBuilder builder = new ProcessBuilder(path.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        try {
            int status = ProgramRun.of(builder, event.brief().json().line() + "\n", deadline)
                    .status();
            return status == 0 ? Optional.empty() : Optional.of("it exited with " + status);
        } catch (IOException e) {
            return Optional.of("it could not be started: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        } catch (TimeoutException e) {
            return Optional.of("it was killed after " + deadline.toSeconds() + " s");
        }
    }
}
