package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.graph.UpDownReach;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Gathers the routes that fail by where they fail, so that one cause is one finding however many pairs it cuts off. */
final class RouteFaults {
    static final String RESWEEP =
            "Have the subnet manager sweep again (kill -HUP to OpenSM). If that does not fix it, see its log.";

    private final NumberedFabric network;
    private final Map<Place, Fault> faults = new LinkedHashMap<>();

    private @Nullable UpDownReach upDown;

    private record Place(RouteOutcome outcome, int at, int entry) {}

    private static final class Fault {
        final RouteOutcome outcome;
        final List<PortId> ports = new ArrayList<>();
        final BitSet lids = new BitSet();
        long pairs;
        String example = "";

        Fault(RouteOutcome outcome) {
            this.outcome = outcome;
        }
    }

    RouteFaults(NumberedFabric network) {
        this.network = network;
    }

    /** Adds the ways to one LID. Where the static and the adaptive ones fail alike, that counts once. */
    void add(RoutesToLid fixed, RoutesToLid spread) {
        add(fixed, at -> true);
        if (!spread.equals(fixed)) {
            add(spread, at -> !place(spread, at).equals(place(fixed, at)));
        }
    }

    private static Place place(RoutesToLid forest, int at) {
        return new Place(forest.outcome[at], forest.end[at], forest.entry[forest.end[at]]);
    }

    private void add(RoutesToLid forest, IntPredicate counts) {
        for (int at = 0; !forest.allArrive && at < network.size(); at++) {
            RouteOutcome outcome = forest.outcome[at];
            if (outcome == RouteOutcome.ARRIVES || outcome == RouteOutcome.UNKNOWN || !counts.test(at)) {
                continue;
            }
            // A LID that nobody has may go anywhere, and an engine may leave out the routes that no host needs.
            if (outcome != RouteOutcome.DEAD_PORT
                    && (forest.destination == null || (outcome == RouteOutcome.NO_ROUTE && forest.own[at] == 0))) {
                continue;
            }
            if (outcome == RouteOutcome.NO_ROUTE
                    && !forest.leadsToHost()
                    && !canReach(at, requireNonNull(forest.destination).node())) {
                continue;
            }
            Fault fault = faults.computeIfAbsent(place(forest, at), place -> begin(place, forest));
            fault.lids.set(forest.lid);
            if (forest.leadsToHost() && forest.own[at] > 0) {
                if (fault.pairs == 0) {
                    fault.example = forest.sources(at).findFirst().orElseThrow().node() + " to "
                            + requireNonNull(forest.destination).node();
                }
                fault.pairs += forest.own[at];
            }
        }
    }

    /** A leaf that has no cable to a spine has no route to it either, and that is no fault of the routing. */
    private boolean canReach(int at, Node destination) {
        if (upDown == null) {
            upDown = new UpDownReach(network.fabric, Tiers.of(network.fabric), cable -> false);
        }
        return upDown.expectsRoute(network.switches.get(at), destination);
    }

    private Fault begin(Place place, RoutesToLid forest) {
        Fault fault = new Fault(place.outcome);
        (place.outcome == RouteOutcome.LOOP ? forest.loop(place.at) : IntStream.of(place.at))
                .forEach(at -> fault.ports.add(new PortId(
                        network.switches.get(at).guid(),
                        place.outcome == RouteOutcome.NO_ROUTE ? 0 : forest.entry[at])));
        return fault;
    }

    /** The worst first. A dead port's finding takes over what the groups have on that port. */
    List<Finding> findings(GroupFaults groups) {
        // Switches that lack the same LIDs have one cause.
        Map<Object, Fault> merged = new LinkedHashMap<>();
        faults.forEach((place, fault) ->
                merged.merge(fault.outcome == RouteOutcome.NO_ROUTE ? fault.lids : place, fault, RouteFaults::both));
        return merged.values().stream()
                .sorted(Comparator.comparingLong(fault -> -fault.pairs))
                .map(fault -> finding(fault, groups))
                .toList();
    }

    private static Fault both(Fault first, Fault second) {
        first.ports.addAll(second.ports);
        first.example = first.pairs > 0 ? first.example : second.example;
        first.pairs += second.pairs;
        return first;
    }

    private Finding finding(Fault fault, GroupFaults groups) {
        List<String> names = fault.ports.stream().map(network.fabric::name).toList();
        String lids = Text.some(fault.lids.stream().mapToObj(network::describe).toList());
        String problem = switch (fault.outcome) {
            case NO_ROUTE -> Text.some(names) + ": no route to " + lids;
            case DEAD_PORT ->
                names.get(0) + (isDisabled(fault) ? ": a disabled port" : ": a dead port") + ", but the route to "
                        + lids + " leaves by it"
                        + groups.takeDown(fault.ports.get(0))
                                .map(its -> ", and it is in " + its)
                                .orElse("");
            case LOOP -> "Forwarding loop " + String.join(" -> ", names) + " -> and back to the start, for " + lids;
            default -> names.get(0) + ": takes the packets for " + lids + " to the wrong port";
        };
        String effect = fault.pairs > 0
                ? "; this cuts off " + Text.count(fault.pairs, "pair") + " of hosts, such as " + fault.example
                : "; no pair of hosts depends on it";
        Severity severity = fault.pairs > 0
                ? Severity.ERROR
                : fault.outcome == RouteOutcome.NO_ROUTE ? Severity.INFO : Severity.WARNING;
        String advice = switch (fault.outcome) {
            case DEAD_PORT ->
                isDisabled(fault)
                        ? "The tables were written before the port was disabled. " + RESWEEP
                        : "The tables were written before this link went down. Fix the cable, and check that a subnet manager is running.";
            case NO_ROUTE ->
                fault.pairs > 0
                        ? RESWEEP
                        : "Some routing engines give no routes to switches. The only effect is that these hosts cannot read those switches' counters.";
            default -> RESWEEP;
        };
        return new Finding(severity, problem + effect, advice, fault.ports);
    }

    private boolean isDisabled(Fault fault) {
        Port port = network.fabric.port(fault.ports.get(0));
        return port != null && port.isDisabled();
    }
}
