package org.ibscope.routing.internal.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.routing.Paths;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/**
 * Sums up the unicast entries that differ. They are matched by the port that they lead to, so a new LID alone changes no route.
 * Whether the new routes are sound is for the checks to say.
 */
@Component
public final class RouteComparison implements Comparison {
    /** One destination's LID on each side. */
    private record Destination(PortId port, int before, int after) {}

    @Override
    public String id() {
        return "routes";
    }

    @Override
    public Set<String> needs() {
        return Set.of(Paths.COLLECTOR);
    }

    @Override
    public Map<String, List<String>> options() {
        return Map.of(RoutingCollector.ROUTES.name(), List.of(""));
    }

    @Override
    public Optional<Result> compare(Snapshot before, Snapshot after) {
        return tables(before)
                .flatMap(old -> tables(after).map(now -> compare(before.fabric(), old, after.fabric(), now)));
    }

    private static Optional<Map<Guid, UnicastTable>> tables(Snapshot snapshot) {
        return snapshot.get(Routing.class)
                .map(routing -> routing.tables().unicast())
                .filter(tables -> !tables.isEmpty());
    }

    static Result compare(Fabric before, Map<Guid, UnicastTable> old, Fabric after, Map<Guid, UnicastTable> now) {
        List<Destination> destinations = destinations(before, after);
        Coverage.Builder coverage = new Coverage.Builder("switch");
        Tally tally = new Tally();
        after.nodes(NodeType.SWITCH).stream()
                .filter(node -> before.node(node.guid()) != null)
                .sorted(Comparator.comparing(Node::name))
                .forEach(node -> {
                    PortId own = new PortId(node.guid(), 0);
                    UnicastTable was = old.get(node.guid()), is = now.get(node.guid());
                    coverage.add(
                            own,
                            was != null && is != null && tally.add(own, was, is, destinations)
                                    ? Evidence.JUDGED
                                    : Evidence.missing("one side lacks its table, or a part of it", ""));
                });
        return new Result(tally.changed == 0 ? List.of() : List.of(tally.change(after)), coverage.build());
    }

    private static List<Destination> destinations(Fabric before, Fabric after) {
        return after.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .flatMap(port -> Stream.ofNullable(before.port(port.id()))
                        .filter(old -> old.lid().isUnicast() && port.lid().isUnicast())
                        .flatMap(old -> IntStream.range(0, 1 << Math.min(old.lmc(), port.lmc()))
                                .mapToObj(path -> new Destination(
                                        port.id(),
                                        old.lid().value() + path,
                                        port.lid().value() + path))))
                .toList();
    }

    private static final class Tally {
        private final List<PortId> switches = new ArrayList<>();
        private final Set<PortId> rerouted = new HashSet<>();
        private long compared, changed, emptied;

        /** Returns whether both tables had all the entries. */
        boolean add(PortId own, UnicastTable was, UnicastTable is, List<Destination> destinations) {
            long comparedBefore = compared, changedBefore = changed;
            for (Destination each : destinations) {
                int from = was.port(each.before), to = is.port(each.after);
                if (from != UnicastTable.UNKNOWN && to != UnicastTable.UNKNOWN) {
                    compared++;
                    if (from != to) {
                        changed++;
                        emptied += is.hasPort(each.after) ? 0 : 1;
                        rerouted.add(each.port);
                    }
                }
            }
            if (changed > changedBefore) {
                switches.add(own);
            }
            return !destinations.isEmpty() && compared - comparedBefore == destinations.size();
        }

        Change change(Fabric fabric) {
            String message = String.format(
                    Locale.ROOT,
                    "Routes to %s changed: %,d of %,d entries, on %s",
                    Text.count(rerouted.size(), "port"),
                    changed,
                    compared,
                    Text.some(switches.stream().map(fabric::name).toList()));
            return new Change(
                    "routes-changed",
                    false,
                    message
                            + (emptied == 0
                                    ? ""
                                    : String.format(Locale.ROOT, "; no route is left in %,d of them", emptied)),
                    switches,
                    Map.of(
                            "entries",
                            compared,
                            "changed",
                            changed,
                            "emptied",
                            emptied,
                            "destinations",
                            rerouted.size()));
        }
    }
}
