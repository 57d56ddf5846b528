package org.ibscope.mad.internal;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.store.RotatingLog;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Appends a line of JSON for each write before it is sent, and fills in its outcome afterwards. Keys are left out. */
record WriteLog(@Nullable RotatingLog log, String transport) {
    private static final Logger LOG = LoggerFactory.getLogger(WriteLog.class);

    private static final int MAX_BYTES = 16 << 20;

    private static final int SEARCHED_BYTES = 8192;

    /** The end of a line. The blanks are room for any outcome, so that a write stays one line. */
    private static final String UNKNOWN = ending("unknown");

    private static String ending(String outcome) {
        return ",\"outcome\":%-11s}".formatted('"' + outcome + '"');
    }

    static WriteLog of(Function<String, @Nullable String> properties) {
        String state = properties.apply("ibscope.state");
        return new WriteLog(
                state == null ? null : new RotatingLog(Path.of(state, "writes.log"), MAX_BYTES),
                Objects.requireNonNullElse(properties.apply("ibscope.transport"), "umad"));
    }

    /**
     * Returns what takes the outcome.
     *
     * @throws InputException if the log cannot be written, and the write must not go without it
     */
    Consumer<String> add(Request<?> write, SessionState caller) {
        if (log == null) {
            return outcome -> {};
        }
        SessionOptions.Origin origin = caller.options.origin();
        String line = Json.report()
                .put("time", Instant.now())
                .put("user", System.getProperty("user.name"))
                .put("sudoUser", origin.sudoUser())
                .put("pid", ProcessHandle.current().pid())
                .put("transport", transport)
                .put("address", write.address())
                .put("attribute", write.layout().name())
                .put("modifier", write.modifier())
                .put("fields", write.payload().json(false))
                .put("command", origin.commandLine())
                .put("device", caller.deviceNames.get(write.address().toString()))
                .line()
                .replaceFirst("}$", UNKNOWN);
        String target = write.address() + " " + write.layout().name() + " " + write.modifier();
        try {
            long from = log.appendUnsynced(List.of(line));
            caller.written.add(target);
            return outcome -> settle(log, from, line, outcome);
        } catch (InputException e) {
            // What a session has changed, it must be able to put back.
            if (!caller.options.allowsUnloggedWrites() && !caller.written.contains(target)) {
                throw e;
            }
            caller.warnings.add(e.getMessage() + "; this write goes ahead without being logged: " + line);
            return outcome -> {};
        }
    }

    /** Another process may have got a line in first, or have moved the file, so the line is looked for. */
    private static synchronized void settle(RotatingLog log, long from, String line, String outcome) {
        String wanted = new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        for (Path part : List.of(log.file(), log.parts().get(0))) {
            if (!Files.isRegularFile(part)) {
                continue;
            }
            try (RandomAccessFile file = new RandomAccessFile(part.toFile(), "rw")) {
                byte[] near = new byte[wanted.length() + SEARCHED_BYTES];
                file.seek(from);
                int at = new String(near, 0, Math.max(0, file.read(near)), StandardCharsets.ISO_8859_1).indexOf(wanted);
                if (at >= 0) {
                    file.seek(from + at + wanted.length() - UNKNOWN.length());
                    file.write(ending(outcome).getBytes(StandardCharsets.UTF_8));
                    return;
                }
            } catch (IOException e) {
                LOG.debug("The outcome stays unknown in {}", part, e);
            }
        }
    }
}
