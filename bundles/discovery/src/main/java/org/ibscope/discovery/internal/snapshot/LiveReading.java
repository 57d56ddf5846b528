package org.ibscope.discovery.internal.snapshot;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;

/**
 * Scans the fabric and collects from it. What is collected after a cable has come or gone does not fit the scan, and would
 * be taken for silent nodes and missing routes. So a reading that shows such faults is held against a second scan.
 */
final class LiveReading {
    private static final int ATTEMPTS = 3;

    private LiveReading() {}

    static Snapshot take(
            Snapshot first,
            Supplier<Fabric> scan,
            Function<Fabric, Snapshot> collect,
            Predicate<Snapshot> isInDoubt,
            Consumer<String> note) {
        Snapshot snapshot = first;
        for (int attempt = 1; ; attempt++) {
            if (!isInDoubt.test(snapshot)) {
                return snapshot;
            }
            Fabric later = scan.get();
            List<Port> changed = changed(snapshot.fabric(), later);
            if (changed.isEmpty()) {
                return snapshot;
            }
            if (attempt == ATTEMPTS) {
                return snapshot.with(
                        new Gap(
                                changed.stream().map(Port::id).toList(),
                                "the link went up or down while the fabric was read, so other findings may be false",
                                "Run again when nobody is working on the fabric. If nobody was, this cable is flapping: replace it."));
            }
            note.accept("the link went up or down at " + Text.some(changed) + "; reading the fabric again");
            snapshot = collect.apply(later);
        }
    }

    /** A port that either scan could not read has not changed. */
    private static List<Port> changed(Fabric before, Fabric after) {
        return before.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> {
                    Port now = after.port(port.id());
                    return now != null && now.info() != null && port.info() != null && now.hasLink() != port.hasLink();
                })
                .toList();
    }
}
