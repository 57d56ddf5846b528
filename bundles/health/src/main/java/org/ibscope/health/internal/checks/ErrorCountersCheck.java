package org.ibscope.health.internal.checks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.pm.Counter;
import org.osgi.service.component.annotations.Component;

/**
 * Finds cables whose ports count errors that the cable itself causes. Discards, waits and errors marked upstream are left
 * alone: they blame congestion or another cable.
 */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.ERRORS, onHost = false)
public final class ErrorCountersCheck extends CounterCheck {

    @Override
    public String id() {
        return "error-counters";
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return CounterCoverage.ofCables(snapshot, LinkErrors.COUNTERS);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElseThrow();
        Thresholds thresholds = Thresholds.of(snapshot);
        boolean isWatched = snapshot.get(CableHistory.class).isPresent();
        Stream<List<Port>> cables = snapshot.fabric().links().stream().map(Link::ends);
        Stream<List<Port>> looseEnds = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() == null)
                .map(List::of);
        return Stream.concat(cables, looseEnds)
                .map(ends -> ends.stream()
                        .flatMap(port -> ErrorExcess.at(port, counters, thresholds))
                        .filter(excess -> !isWatched || !isReboot(excess, counters, thresholds))
                        .toList())
                .filter(excesses -> !excesses.isEmpty())
                .sorted(Comparator.comparingDouble((List<ErrorExcess> excesses) -> excesses.stream()
                                .mapToDouble(excess ->
                                        (double) counters.total(excess.port().id(), excess.counter())
                                                .orElse(0))
                                .sum())
                        .reversed())
                .map(excesses -> finding(excesses, counters.hasWindow()))
                .toList();
    }

    /** In serve, a link that goes down once or twice is for link-lost and link-flapping to judge. */
    private static boolean isReboot(ErrorExcess excess, Counters counters, Thresholds thresholds) {
        return excess.counter() == Counter.LINK_DOWNED
                && excess.growing()
                && !thresholds.isSet(Counter.LINK_DOWNED)
                && counters.growth(excess.port().id(), Counter.LINK_DOWNED)
                                .orElseThrow()
                                .gain()
                        <= LinkErrors.DOWNS_OF_A_RESTART;
    }

    private static Finding finding(List<ErrorExcess> excesses, boolean windowed) {
        StringJoiner problem = new StringJoiner("; ");
        excesses.stream()
                .collect(Collectors.groupingBy(
                        ErrorExcess::port,
                        LinkedHashMap::new,
                        Collectors.mapping(ErrorExcess::text, Collectors.joining(", "))))
                .forEach((port, list) -> problem.add(port + " counts " + list));
        Severity severity = excesses.stream()
                .map(ErrorExcess::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        List<ErrorExcess> current = excesses.stream()
                .filter(excess -> excess.severity() != Severity.INFO)
                .toList();
        String advice = current.isEmpty()
                ? "No errors were added between the two readings, so the fault may be fixed. To remove this finding, clear the counters (perfquery -R)."
                : repair(current);
        if (!windowed) {
            advice += " These are totals since the counters were last cleared: --window 10 shows whether they grow.";
        } else if (current.stream().anyMatch(excess -> !excess.growing())) {
            advice += " A saturated counter shows no rate until it is cleared (perfquery -R).";
        }
        Port port = excesses.get(0).port();
        Link cable = Link.of(port);
        Finding finding = cable != null
                ? Finding.on(cable, severity, problem.toString(), advice)
                : new Finding(severity, problem.toString(), advice, List.of(port.id()));
        return current.isEmpty() || (cable != null && cable.b().node().isBuiltIn())
                ? finding
                : finding.withAction("Clean and reseat {} at both ends, and replace it if the errors go on.");
    }

    private static String repair(List<ErrorExcess> excesses) {
        if (Stream.of(excesses.get(0).port())
                .map(Link::of)
                .anyMatch(link -> link != null && link.b().node().isBuiltIn())) {
            return "This link is inside the switch, so there is no cable to replace. If errors go on, restart the switch and tell its vendor.";
        }
        if (excesses.stream().allMatch(excess -> excess.counter() == Counter.LINK_DOWNED)) {
            return "The link keeps going down. Unless reboots explain that, check that both connectors are latched, then replace the cable.";
        }
        if (excesses.stream().allMatch(excess -> excess.counter() == Counter.BUFFER_OVERRUNS)) {
            return "Check that both ends agree on MTU and virtual lanes; if they do, replace the cable.";
        }
        return "The signal is poor. Clean and reseat both connectors; if errors go on, replace the cable.";
    }
}
