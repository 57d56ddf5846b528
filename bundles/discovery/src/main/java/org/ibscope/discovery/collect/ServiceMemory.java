package org.ibscope.discovery.collect;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeNames;

/**
 * What a running serve knows, for --max-age. It is in the snapshot of each sweep.
 *
 * @param scanned when the scan began
 * @param names the map that the fabric's descriptions are from
 * @param readings each collector's latest, by its name
 */
public record ServiceMemory(
        Fabric fabric, Instant scanned, String localPort, NodeNames names, Map<String, Reading> readings) {
    /** {@code added} is only what the collector added. */
    public record Reading(Snapshot added, Instant time) {}

    /** A collector's reading, if that is recent enough and was made with the options that this run has. */
    public Optional<Reading> recall(RegisteredCollector collector, Snapshot asked, Instant oldest) {
        return Optional.ofNullable(readings.get(collector.name()))
                .filter(reading -> !reading.time.isBefore(oldest)
                        && collector.declared().options().stream()
                                .allMatch(option ->
                                        asked.settings(option.name()).equals(reading.added.settings(option.name()))))
                .flatMap(reading -> collector.recall(reading.added).map(added -> new Reading(added, reading.time)));
    }
}
