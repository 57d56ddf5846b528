package org.ibscope.mad.internal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
        // Not a channel, which an interrupt would close: undoing a write after Ctrl-C is logged too.
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(".").normalize());
            try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
                out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            LOG.warn("Cannot log to {} (set IBSCOPE_STATE to a writable folder): {}", file, line);
        }
    }
}
