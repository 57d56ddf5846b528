package org.ibscope.report.internal;

import java.util.List;
import java.util.Map;
import org.ibscope.fabric.PortId;
import org.ibscope.util.TimeRange;

/**
 * What two ports' link did in the report's time. {@code up} and the breaks' {@code down} hold only time in which serve saw it.
 *
 * @param upAt that time by the link's data rate in bytes a second, which is 0 where it is not known
 * @param unseen the recorded time in which its part of the fabric could not be read
 */
record Cable(PortId a, PortId b, Map<Double, Spans> upAt, Spans up, Spans unseen, List<Break> breaks) {
    /**
     * From when a link went down until it, or another in its place, came up. {@code time.until()} is NO_END if none did.
     *
     * @param isSilent whether it only led to a node that did not answer, or lay behind one
     */
    record Break(PortId a, PortId b, TimeRange time, Spans down, boolean isSilent) {
        List<PortId> ends() {
            return List.of(a, b);
        }
    }

    List<PortId> ends() {
        return List.of(a, b);
    }

    Spans down() {
        return Spans.union(breaks.stream().map(Break::down));
    }

    /** The time in which it ran slower than at its best. */
    Spans slow() {
        double best = upAt.keySet().stream().max(Double::compare).orElse(0.0);
        return Spans.union(upAt.entrySet().stream()
                .filter(rate -> rate.getKey() > 0 && rate.getKey() < best)
                .map(Map.Entry::getValue));
    }
}
