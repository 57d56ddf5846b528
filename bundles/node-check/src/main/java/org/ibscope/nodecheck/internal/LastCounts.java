package org.ibscope.nodecheck.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** The error counters as the last run saw them, by port. The file's format is in docs/runbooks/node-health.md. */
final class LastCounts {
    private static final int VERSION = 1;

    private final @Nullable Path file;
    private final Map<String, Map<Counter, Long>> counts = new TreeMap<>();

    /** A file that cannot be used counts as none, so that it drains no host. */
    LastCounts(@Nullable Path file, Consumer<String> note) {
        this.file = file;
        try {
            if (file != null && Files.exists(file)) {
                JsonInput saved = JsonInput.parse(file, UserFiles.text(UserFiles.read(file)));
                if (saved.get("version").number(Integer.MAX_VALUE) != VERSION) {
                    throw saved.problem("a later release of ibscope wrote it");
                }
                JsonInput ports = saved.get("ports");
                ports.names()
                        .forEach(port -> counts.put(
                                port,
                                ports.get(port).names().stream()
                                        .collect(Collectors.toMap(
                                                name -> ports.here(() -> Counter.parse(name)),
                                                name -> ports.get(port)
                                                        .get(name)
                                                        .number(Long.MAX_VALUE),
                                                (one, other) -> one))));
            }
        } catch (InputException e) {
            counts.clear();
            note.accept("errors are counted from now on (" + e.getMessage() + ")");
        }
    }

    /** Takes a port's new values, and gives how much each has grown. One that fell was cleared, as by a reboot, and begins anew. */
    Map<Counter, Long> growth(LocalPort port, Map<Counter, Long> now) {
        Map<Counter, Long> before =
                Objects.requireNonNullElse(counts.put(port.gid().guid().toString(), now), Map.of());
        Map<Counter, Long> growth = new EnumMap<>(Counter.class);
        now.forEach((counter, value) -> growth.put(counter, Math.max(0, value - before.getOrDefault(counter, value))));
        return growth;
    }

    /** @throws InputException if it cannot be written */
    void save() {
        if (file == null) {
            throw new InputException("there is no state folder");
        }
        Json ports = Json.object();
        counts.forEach((port, values) -> {
            Json own = Json.object();
            new TreeMap<>(values).forEach((counter, value) -> own.put(counter.toString(), value));
            ports.put(port, own);
        });
        UserFiles.makeFolder(file.toAbsolutePath().resolveSibling(".").normalize());
        UserFiles.write(
                file, (Json.object().put("version", VERSION).put("ports", ports).line() + "\n").getBytes(UTF_8));
    }
}
