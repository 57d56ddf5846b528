package org.ibscope.mad.internal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import org.ibscope.mad.Request;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Appends a line of JSON for each write before it is sent: who, when and what. Keys are left out. */
record WriteLog(@Nullable Path file, String transport) {
    private static final Logger LOG = LoggerFactory.getLogger(WriteLog.class);

    /** A file this long becomes the older of two, and the one before it goes. */
    static final int MAX_BYTES = 16 << 20;

    static WriteLog of(Function<String, @Nullable String> properties) {
        String state = properties.apply("ibscope.state");
        return new WriteLog(
                state == null ? null : Path.of(state, "writes.log"),
                Objects.requireNonNullElse(properties.apply("ibscope.transport"), "umad"));
    }

    void add(Request<?> write) {
        if (file == null) {
            return;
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
                .line();
        try {
            append(file, line);
        } catch (IOException e) {
            LOG.warn("Cannot log to {} (set IBSCOPE_STATE to a writable folder): {}", file, line);
        }
    }

    /** Not through a channel, which an interrupt would close: undoing a write after Ctrl-C is logged too. */
    private static synchronized void append(Path file, String line) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(".").normalize());
        String start = "";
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
                Files.move(file, file.resolveSibling("writes.1.log"), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static boolean isFull(Path file) {
        return file.toFile().length() >= MAX_BYTES;
    }
}
