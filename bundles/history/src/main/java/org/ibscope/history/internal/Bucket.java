package org.ibscope.history.internal;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/** The values that have come since the last block of their kind was written. */
final class Bucket {
    /** Each kind is thinned at its own pace. A tier's blocks are joined once they are as old as its age, into ones as long as its step. */
    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    enum Kind {
        TRAFFIC(Duration.ofMinutes(10), Duration.ofHours(2)),
        QUANTITIES(Duration.ofHours(1), Duration.ofHours(12));

        static final List<Duration> AGES = List.of(Duration.ofHours(1), Duration.ofHours(36));

        final List<Duration> steps;

        Kind(Duration... steps) {
            this.steps = List.of(steps);
        }
    }

    final Kind kind;
    final long since;

    /** Each node's sums, by their series and then by port. */
    final Map<Guid, Map<TimeSeries, SeriesPoint.@Nullable Sum[]>> sums = new HashMap<>();

    Bucket(Kind kind, long since) {
        this.kind = kind;
        this.since = since;
    }

    void add(PortId port, TimeSeries series, double value) {
        Map<TimeSeries, SeriesPoint.@Nullable Sum[]> node =
                sums.computeIfAbsent(port.node(), unused -> new HashMap<>(4));
        SeriesPoint.@Nullable Sum[] ports = node.get(series);
        if (ports == null || ports.length <= port.port()) {
            ports = ports == null ? new SeriesPoint.Sum[port.port() + 1] : Arrays.copyOf(ports, port.port() + 1);
            node.put(series, ports);
        }
        SeriesPoint.Sum sum = ports[port.port()];
        if (sum == null) {
            sum = new SeriesPoint.Sum();
            ports[port.port()] = sum;
        }
        sum.add(kind == Kind.TRAFFIC ? Double.NaN : value, value, value, 1);
    }
}
