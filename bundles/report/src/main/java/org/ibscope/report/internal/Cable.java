package org.ibscope.report.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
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

    /** An XDR cable is up while any of its planes is, at the sum of their rates. Any other cable has one link. */
    static Cable of(PortId a, PortId b, List<Cable> links) {
        Map<Double, Spans> upAt = links.get(0).upAt;
        Spans up = links.get(0).up;
        for (Cable plane : links.subList(1, links.size())) {
            Map<Double, Spans> sums = new HashMap<>();
            BiConsumer<Double, Spans> add = (rate, time) -> {
                if (!time.isEmpty()) {
                    sums.merge(rate, time, (one, other) -> Spans.union(Stream.of(one, other)));
                }
            };
            Spans earlier = up;
            plane.upAt.forEach((rate, time) -> add.accept(rate, time.minus(earlier)));
            upAt.forEach((rate, time) -> {
                add.accept(rate, time.minus(plane.up));
                plane.upAt.forEach((more, also) -> add.accept(rate + more, time.within(also)));
            });
            upAt = sums;
            up = Spans.union(Stream.of(up, plane.up));
        }
        List<Break> breaks = new ArrayList<>();
        for (Break each : links.get(0).breaks) {
            Spans down = each.down.minus(up);
            if (!down.isEmpty()) {
                Spans.of(each.time).minus(up).ranges().stream()
                        .filter(time -> !down.within(Spans.of(time)).isEmpty())
                        .forEach(time -> breaks.add(new Break(a, b, time, down.within(Spans.of(time)), each.isSilent)));
            }
        }
        return new Cable(
                a, b, upAt, up, Spans.union(links.stream().map(Cable::unseen)).minus(up), breaks);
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
