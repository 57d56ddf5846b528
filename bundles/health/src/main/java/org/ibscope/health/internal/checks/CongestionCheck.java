package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.osgi.service.component.annotations.Component;

/** Finds where congestion begins, and traffic above a threshold that the user has set. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.ROUTING, harm = Finds.Harm.CONGESTION)
public final class CongestionCheck extends CounterCheck {
    static final String ID = "congestion";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return -1;
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElseThrow();
        Thresholds thresholds = Thresholds.of(snapshot);
        List<Counter> judged = Stream.of(Counter.values())
                .filter(counter -> counter == Counter.XMIT_WAIT
                        || counter == Counter.XMIT_DISCARDS
                        || (counter.isTraffic() && thresholds.isSet(counter)))
                .toList();
        List<PortCongestion> pressed = PortCongestion.all(snapshot, counters, thresholds);
        // Totals can show that there never was any, but not that it has ended. Nearly every fabric has had some.
        if (!counters.hasWindow() && !pressed.isEmpty() && judged.stream().noneMatch(thresholds::isSet)) {
            return Coverage.ofSubnet(Evidence.exempt("totals cannot show whether congestion goes on; add --window 10"));
        }
        return CounterCoverage.ofPorts(snapshot, judged);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElseThrow();
        return Stream.concat(
                        CongestionTree.all(snapshot).stream()
                                .map(congestion -> finding(congestion, counters.hasWindow())),
                        heavyTraffic(snapshot.fabric(), counters, Thresholds.of(snapshot)))
                .toList();
    }

    private static Finding finding(CongestionTree congestion, boolean windowed) {
        Port peer = congestion.root().port().peer();
        String advice;
        if (congestion.bottleneck() != null) {
            advice = "The cable " + congestion.bottleneck() + " runs narrow or slow, and causes this. Fix that cable.";
        } else if (peer != null && !peer.node().isSwitch() && !peer.node().isBuiltIn()) {
            advice =
                    "That host cannot receive packets as fast as they arrive. Check which hosts send to it, and whether its PCIe link is at full speed.";
        } else {
            advice =
                    "This link gets more traffic than it can carry. ibscope routes shows whether the routes are spread evenly.";
        }
        if (congestion.tree().stream().allMatch(each -> each.waits() == 0)) {
            advice += " A port also discards packets while its link is down, and packets that are larger than its MTU.";
        }
        return new Finding(
                congestion.severity(),
                "Traffic " + congestion.describe(),
                advice
                        + (windowed
                                ? ""
                                : " These are totals since the counters were last cleared: --window 10 shows whether it goes on."),
                List.of(place(congestion).id()));
    }

    /** On the cable that causes it, if one does, so that the cable's finding can stand for this one. */
    private static Port place(CongestionTree congestion) {
        Port root = congestion.root().port();
        Link cable = congestion.bottleneck();
        return cable == null || cable.ends().contains(root) ? root : cable.a();
    }

    private static Stream<Finding> heavyTraffic(Fabric fabric, Counters counters, Thresholds thresholds) {
        List<Counter> limited = Stream.of(Counter.values())
                .filter(counter -> counter.isTraffic() && thresholds.isSet(counter))
                .toList();
        return limited.isEmpty()
                ? Stream.empty()
                : fabric.nodes().stream().flatMap(node -> node.ports().stream()).flatMap(port -> {
                    List<String> counts = limited.stream()
                            .flatMap(counter -> thresholds.excess(port.id(), counter, counters).stream())
                            .toList();
                    return counts.isEmpty()
                            ? Stream.empty()
                            : Stream.of(new Finding(
                                    Severity.WARNING,
                                    port + " counts " + String.join(", ", counts),
                                    "This is above your threshold. ibscope counters --watch shows the busiest ports.",
                                    List.of(port.id())));
                });
    }
}
