package org.ibscope.report.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/** The traffic and the waits of the cables that lead from one tier to another, in that direction. */
final class TierUse {
    /** In ticks a second, as for the check congestion. */
    static final double CONGESTED = 100_000;

    private static final int HOSTS = -1;

    private record Step(int from, int to) {}

    /** One port's sums. A thinned sample keeps its mean and its peak, so these do not change as the history ages. */
    private static final class Sums {
        double bytes, capacity, peak, ticks, waitSeconds, peakWaits;

        double use() {
            return bytes / capacity;
        }

        double waits() {
            return ticks / waitSeconds;
        }
    }

    final String name;
    private final Map<PortId, Sums> ports = new TreeMap<>();

    private TierUse(Step step) {
        name = name(step.from) + " to " + name(step.to);
    }

    private static String name(int tier) {
        return tier < 3 ? List.of("hosts", "leaves", "spines", "cores").get(tier + 1) : "tier " + (tier + 1);
    }

    /** From the hosts upwards. */
    static List<TierUse> all(Recording recording, Timeline timeline) {
        Fabric fabric = recording.fabric();
        Tiers tiers = Tiers.of(fabric);
        Function<Port, Integer> tier = port -> port.node().isSwitch() ? tiers.tier(port.node()) : HOSTS;
        Map<Step, TierUse> uses = new TreeMap<>(
                Comparator.comparingInt((Step step) -> step.from + step.to).thenComparingInt(Step::from));
        Set<String> wanted = Set.of(Recording.Series.SENT, Recording.Series.WAITS);
        recording.curves(series -> wanted.contains(series.quantity()), curve -> {
            for (Cable cable : timeline.linksAt(curve.port())) {
                // A node that has been replaced was in the tier of the one that has its place.
                Port near = fabric.port(curve.port()),
                        far = fabric.port(cable.a().equals(curve.port()) ? cable.b() : cable.a());
                Port from = near != null && near.peer() != null ? near : far == null ? null : far.peer();
                Port to = from == null ? null : from.peer();
                if (from != null && to != null) {
                    uses.computeIfAbsent(new Step(tier.apply(from), tier.apply(to)), TierUse::new)
                            .add(timeline.whole(curve.port()), curve, cable);
                }
            }
        });
        return List.copyOf(uses.values());
    }

    /** A sample counts for as long as the link was seen up in it. */
    private void add(PortId port, Recording.Curve curve, Cable cable) {
        Sums sums = ports.computeIfAbsent(port, unused -> new Sums());
        boolean isWaits = curve.series().quantity().equals(Recording.Series.WAITS);
        for (Recording.Sample sample : curve.samples()) {
            double seconds = 0, capacity = 0, fastest = 0;
            // A scan notices a new rate only after the traffic has it.
            TimeRange around =
                    new TimeRange(sample.time().since(), sample.time().until().plus(Timeline.AT_ONCE));
            for (Map.Entry<Double, Spans> rate : cable.upAt().entrySet()) {
                double part = rate.getValue().secondsIn(sample.time());
                if (part > 0 && (isWaits || rate.getKey() > 0)) {
                    seconds += part;
                    capacity += part * rate.getKey();
                }
                if (rate.getValue().secondsIn(around) > 0) {
                    fastest = Math.max(fastest, rate.getKey());
                }
            }
            if (seconds > 0 && isWaits) {
                sums.ticks += seconds * sample.mean();
                sums.waitSeconds += seconds;
                sums.peakWaits = Math.max(sums.peakWaits, sample.high());
            } else if (seconds > 0) {
                sums.bytes += seconds * sample.mean();
                sums.capacity += capacity;
                sums.peak = Math.max(sums.peak, Math.min(1, sample.high() / fastest));
            }
        }
    }

    private double sum(Function<Sums, Double> part) {
        return ports.values().stream().mapToDouble(part::apply).sum();
    }

    private Optional<PortId> top(Function<Sums, Double> value) {
        return ports.entrySet().stream()
                .filter(port -> value.apply(port.getValue()) > 0)
                .max(Comparator.comparing(port -> value.apply(port.getValue())))
                .map(Map.Entry::getKey);
    }

    int ports() {
        return ports.size();
    }

    double bytes() {
        return sum(sums -> sums.bytes);
    }

    /** Of the links' data rate. This and the next two are NaN if nothing was counted. */
    double meanPercent() {
        return 100 * bytes() / sum(sums -> sums.capacity);
    }

    /** That of any one port in one sweep. */
    double peakPercent() {
        return 100
                * ports.values().stream()
                        .filter(sums -> sums.capacity > 0)
                        .mapToDouble(sums -> sums.peak)
                        .max()
                        .orElse(Double.NaN);
    }

    /** In ticks a second and port. */
    double meanWaits() {
        return sum(sums -> sums.ticks) / sum(sums -> sums.waitSeconds);
    }

    Optional<PortId> busiest() {
        return top(Sums::use);
    }

    double percentAt(PortId port) {
        return 100 * Objects.requireNonNull(ports.get(port)).use();
    }

    /** How many ports were congested at some time. */
    long congested() {
        return ports.values().stream()
                .filter(sums -> sums.peakWaits >= CONGESTED)
                .count();
    }

    Optional<PortId> mostCongested() {
        return top(sums -> sums.peakWaits >= CONGESTED ? sums.waits() : 0);
    }

    Json json(Fabric nodes) {
        Function<Double, Optional<Double>> known = value -> Optional.of(value).filter(Double::isFinite);
        return Json.object()
                .put("name", name)
                .put("ports", ports())
                .put("bytes", bytes())
                .put("meanPercent", known.apply(meanPercent()).orElse(null))
                .put("peakPercent", known.apply(peakPercent()).orElse(null))
                .put(
                        "busiest",
                        busiest()
                                .map(port -> nodes.json(port).put("meanPercent", percentAt(port)))
                                .orElse(null))
                .put("meanWaitTicksPerSecond", known.apply(meanWaits()).orElse(null))
                .put("congestedPorts", Double.isNaN(meanWaits()) ? null : congested())
                .put("mostCongested", mostCongested().map(nodes::json).orElse(null));
    }
}
