package org.ibscope.autoisolate.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.store.StoredFile;
import org.ibscope.util.JsonInput;

/** The isolations and restores that were begun. Each is saved before its write, so that no kill or restart frees a limit. */
final class Attempts {
    private record Restore(PortId port, String serials, Instant time) {}

    private static final Duration HOUR = Duration.ofHours(1);

    private final StoredFile file;
    private final boolean saves;
    private final List<Instant> isolations = new ArrayList<>();
    private final List<Restore> restores = new ArrayList<>();

    /** Reads a subnet's file. A damaged one is an InputException, since nothing then says what the limits allow. */
    Attempts(Path folder, boolean saves) {
        this.saves = saves;
        file = new StoredFile(folder.resolve("auto-isolate.json"), 1);
        file.read().ifPresent(saved -> {
            saved.get("isolations").items().map(Attempts::time).forEach(isolations::add);
            saved.get("restores")
                    .items()
                    .forEach(each -> restores.add(
                            new Restore(Saved.portId(each), each.get("serials").text(), time(each.get("millis")))));
        });
    }

    private static Instant time(JsonInput saved) {
        return Instant.ofEpochMilli(saved.number(Long.MAX_VALUE));
    }

    /** Those after {@code now} count too, since the clock may have been set back. */
    long isolationsInHour(Instant now) {
        return isolations.stream()
                .filter(time -> !time.isBefore(now.minus(HOUR)))
                .count();
    }

    void addIsolation(PortId port, Instant now) {
        isolations.removeIf(time -> time.isBefore(now.minus(HOUR)));
        isolations.add(now);
        restores.removeIf(each -> each.port.equals(port));
        save();
    }

    /** When a cable was tried in a port, oldest first. */
    List<Instant> restores(PortId port, String serials) {
        return restores.stream()
                .filter(each -> each.port.equals(port) && each.serials.equals(serials))
                .map(Restore::time)
                .toList();
    }

    void addRestore(PortId port, String serials, Instant now) {
        restores.removeIf(each -> each.port.equals(port) && !each.serials.equals(serials));
        restores.add(new Restore(port, serials, now));
        save();
    }

    private void save() {
        if (saves) {
            file.write(json -> json.put("isolations", isolations.stream().map(Instant::toEpochMilli))
                    .put(
                            "restores",
                            restores.stream()
                                    .map(each -> Saved.port(each.port)
                                            .put("serials", each.serials)
                                            .put("millis", each.time.toEpochMilli()))));
        }
    }
}
