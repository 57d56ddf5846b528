package org.ibscope.report.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/** What the cables' BER and light did. */
final class Signals {
    record Worsening(Cable cable, PortId port, Recording.Series series, Trend trend) {
        Json json(Timeline timeline, Serials serials) {
            return timeline.json(cable.ends())
                    .put("serials", serials.of(cable))
                    .put("at", timeline.nodes.json(port))
                    .put("quantity", series.quantity())
                    .put("unit", series.unit())
                    .put("from", trend.from())
                    .put("to", trend.to())
                    .put("since", trend.since());
        }
    }

    /** The strongest of each cable's BER, and of its light; the strongest first. */
    final List<Worsening> worsening;
    /** How many cables had enough readings. */
    final int judged;
    /** By port, the mean BER after FEC where it is over its limit. */
    final Map<PortId, Double> highBer = new HashMap<>();

    private final Timeline timeline;
    private final Serials serials;
    private final Map<List<?>, Worsening> found = new HashMap<>();
    private final Set<List<PortId>> judgedCables = new HashSet<>();

    Signals(Recording recording, Timeline timeline, Serials serials) {
        this.timeline = timeline;
        this.serials = serials;
        List<Recording.Curve> ofNode = new ArrayList<>();
        recording.curves(series -> Signal.of(series).isPresent(), curve -> {
            if (!ofNode.isEmpty()
                    && !ofNode.get(0).port().node().equals(curve.port().node())) {
                judgeAll(ofNode);
                ofNode.clear();
            }
            ofNode.add(curve);
        });
        judgeAll(ofNode);
        judged = judgedCables.size();
        worsening = found.values().stream()
                .sorted(Comparator.comparingDouble((Worsening each) -> -each.trend.growth())
                        .thenComparing(Worsening::port))
                .toList();
    }

    /** A device's long average stays high after one burst, so it serves only where no rate between readings was recorded. */
    private void judgeAll(List<Recording.Curve> curves) {
        Set<List<?>> all = curves.stream()
                .map(curve -> List.of(curve.port(), curve.series().quantity()))
                .collect(Collectors.toSet());
        curves.stream()
                .filter(curve ->
                        !all.contains(List.of(curve.port(), curve.series().quantity() + "_recent")))
                .forEach(curve -> timeline.latestAt(curve.port()).ifPresent(cable -> judge(curve, cable)));
    }

    private void judge(Recording.Curve curve, Cable cable) {
        Signal signal = Signal.of(curve.series()).orElseThrow();
        List<Recording.Sample> samples = curve.samples().stream()
                .filter(signal::isUsable)
                .filter(sample -> isMostlyIn(sample.time(), timeline.range))
                .toList();
        List<Trend.Stretch> stretches = Trend.stretches(samples);
        stretches.stream().mapToDouble(Trend.Stretch::mean).average().ifPresent(mean -> {
            if (mean > signal.limit && signal != Signal.LIGHT) {
                highBer.merge(timeline.whole(curve.port()), mean, Math::max);
            }
        });
        // Another cable's readings say nothing of this one.
        List<Trend.Stretch> own = serials.lastSwap(cable)
                .map(swap -> Trend.stretches(samples.stream()
                        .filter(sample -> !sample.time().since().isBefore(swap))
                        .toList()))
                .orElse(stretches);
        if (Trend.canBeJudged(own)) {
            judgedCables.add(cable.ends());
            Trend.of(signal, own)
                    .ifPresent(trend -> found.merge(
                            List.of(cable.ends(), signal == Signal.LIGHT),
                            new Worsening(cable, timeline.whole(curve.port()), curve.series(), trend),
                            (one, other) -> other.trend.growth() > one.trend.growth() ? other : one));
        }
    }

    private static boolean isMostlyIn(TimeRange sample, TimeRange range) {
        return range.contains(sample.since()
                .plus(Duration.between(sample.since(), sample.until()).dividedBy(2)));
    }
}
