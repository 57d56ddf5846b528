package org.ibscope.mad.internal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.mad.Request;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Appends a line of JSON for each write before it is sent, and fills in its outcome afterwards. Keys are left out. */
record WriteLog(@Nullable Path file, String transport) {
    private static final Logger LOG = LoggerFactory.getLogger(WriteLog.class);

    /** A file this long becomes the older of two, and the one before it goes. */
    static final int MAX_BYTES = 16 << 20;

    private static final int SEARCHED_BYTES = 8192;
    private static final String OLDER = "writes.1.log";

    /** The end of a line. The blanks are room for any outcome, so that a write stays one line. */
    private static final String UNKNOWN = ending("unknown");

    private static String ending(String outcome) {
        return ",\"outcome\":%-11s}".formatted('"' + outcome + '"');
    }

    static WriteLog of(Function<String, @Nullable String> properties) {
        String state = properties.apply("ibscope.state");
        return new WriteLog(
                state == null ? null : Path.of(state, "writes.log"),
                Objects.requireNonNullElse(properties.apply("ibscope.transport"), "umad"));
    }

    /** Returns what takes the outcome. */
    Consumer<String> add(Request<?> write, @Nullable String command, @Nullable String device) {
        if (file == null) {
            return outcome -> {};
        }
        String line = Json.report()
                .put("time", Instant.now())
                .put("user", System.getProperty("user.name"))
                .put("sudoUser", System.getenv("SUDO_USER"))
                .put("pid", ProcessHandle.current().pid())
                .put("transport", transport)
                .put("address", write.address())
                .put("attribute", write.layout().name())
                .put("modifier", write.modifier())
                .put("fields", write.payload().json(false))
                .put("command", command)
                .put("device", device)
                .line()
                .replaceFirst("}$", UNKNOWN);
        try {
            long from = append(file, line);
            return outcome -> settle(file, from, line, outcome);
        } catch (IOException e) {
            LOG.warn("Cannot log to {} (set IBSCOPE_STATE to a writable folder): {}", file, line);
            return outcome -> {};
        }
    }

    /** Another process may have got a line in first, or have moved the file, so the line is looked for. */
    private static synchronized void settle(Path file, long from, String line, String outcome) {
        String wanted = new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        for (Path part : List.of(file, file.resolveSibling(OLDER))) {
            if (!Files.isRegularFile(part)) {
                continue;
            }
            try (RandomAccessFile log = new RandomAccessFile(part.toFile(), "rw")) {
                byte[] near = new byte[wanted.length() + SEARCHED_BYTES];
                log.seek(from);
                int at = new String(near, 0, Math.max(0, log.read(near)), StandardCharsets.ISO_8859_1).indexOf(wanted);
                if (at >= 0) {
                    log.seek(from + at + wanted.length() - UNKNOWN.length());
                    log.write(ending(outcome).getBytes(StandardCharsets.UTF_8));
                    return;
                }
            } catch (IOException e) {
                LOG.debug("The outcome stays unknown in {}", part, e);
            }
        }
    }

    /** Not through a channel, which an interrupt would close: undoing a write after Ctrl-C is logged too. Returns the length before. */
    private static synchronized long append(Path file, String line) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(".").normalize());
        String start = "";
        long length = file.toFile().length();
        if (Files.isRegularFile(file)) {
            try (RandomAccessFile old = new RandomAccessFile(file.toFile(), "r")) {
                old.seek(Math.max(0, old.length() - 1));
                // A line that a full disk cut short must not spoil the next.
                start = old.length() > 0 && old.read() != '\n' ? "\n" : "";
            }
        }
        try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((start + line + "\n").getBytes(StandardCharsets.UTF_8));
            // Asked again under the lock, since another process may just have moved it.
            if (isFull(file) && out.getChannel().tryLock() != null && isFull(file)) {
                Files.move(file, file.resolveSibling(OLDER), StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return length;
    }

    private static boolean isFull(Path file) {
        return file.toFile().length() >= MAX_BYTES;
    }
}
