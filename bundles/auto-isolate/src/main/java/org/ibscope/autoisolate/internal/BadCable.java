package org.ibscope.autoisolate.internal;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;

/**
 * A cable between switches that a sweep found at fault.
 *
 * @param ends with planes merged
 * @param isReason whether it flaps or has a bad BER. Other errors count only once they have failed its trial
 */
record BadCable(List<Event.Place> ends, String reason, Instant opened, boolean isReason) {
    /** The longest known first. A finding stays open for a while after its fault, so it must have been seen after {@code since}. */
    static List<BadCable> in(List<OpenFinding> open, Fabric scanned, Map<String, CheckTraits> checks, Instant since) {
        return open.stream()
                .filter(each -> !each.isUnknown()
                        && each.seen().isAfter(since)
                        && each.finding().severity() == Severity.ERROR)
                .sorted(Comparator.comparing(OpenFinding::opened))
                .flatMap(each ->
                        of(each, Planes.of(scanned), checks.getOrDefault(each.check(), CheckTraits.UNKNOWN)).stream())
                .toList();
    }

    private static Optional<BadCable> of(OpenFinding open, Planes planes, CheckTraits check) {
        boolean flaps = check.harm() == Finds.Harm.FLAPPING;
        if (!check.kinds().contains(Finds.Kind.CABLE) || !(flaps || check.harm() == Finds.Harm.ERRORS)) {
            return Optional.empty();
        }
        Fabric fabric = planes.merged();
        List<PortId> ends = open.finding().ports().stream()
                .map(planes::whole)
                .flatMap(id -> Stream.concat(
                        Stream.of(id), Optional.ofNullable(fabric.port(id)).map(Port::peer).map(Port::id).stream()))
                .distinct()
                .toList();
        List<Event.Place> onSwitches = ends.stream()
                .flatMap(id -> Stream.ofNullable(fabric.node(id.node()))
                        .filter(Node::isSwitch)
                        .map(node -> new Event.Place(id, node.shortName())))
                // The same end stands for the cable whichever check finds it, and whether it is up or down.
                .sorted(Comparator.comparing((Event.Place end) -> String.valueOf(end.description()))
                        .thenComparing(end -> end.id().port()))
                .toList();
        // A finding with more ports is about a switch, whose cables are not to blame.
        return ends.size() != 2 || onSwitches.size() != 2
                ? Optional.empty()
                : Optional.of(new BadCable(
                        onSwitches,
                        open.finding().wording().problem(),
                        open.opened(),
                        // Bit errors are the errors that cause the others.
                        flaps || check.causes().contains(Finds.Harm.ERRORS)));
    }

    PortId port() {
        return ends.get(0).id();
    }

    boolean isAt(List<Event.Place> others) {
        return others.stream()
                .anyMatch(other -> ends.stream().anyMatch(end -> end.id().equals(other.id())));
    }
}
