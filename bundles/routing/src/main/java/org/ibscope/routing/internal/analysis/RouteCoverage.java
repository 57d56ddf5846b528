package org.ibscope.routing.internal.analysis;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.routing.internal.tables.UnicastTable;

/** Whose routes were followed. It goes by the tables themselves, so one that is absent counts whether or not a gap tells of it. */
final class RouteCoverage {
    private static final String AGAIN = "Read or save the tables again.";

    private final NumberedFabric network;
    private final Tables tables;
    private final Set<Integer> groups;
    /** By switch: whether its entry for a LID in use is not known, or leads to what was not read. */
    private final boolean[] lacksEntry, leadsToUnread;

    RouteCoverage(NumberedFabric network, Tables tables) {
        this.network = network;
        this.tables = tables;
        groups = tables.multicast().values().stream()
                .flatMap(table -> table.mlids().stream())
                .collect(Collectors.toSet());
        lacksEntry = new boolean[network.size()];
        leadsToUnread = new boolean[network.size()];
    }

    void add(RoutesToLid forest) {
        for (int at = 0; !forest.allArrive && forest.destination != null && at < network.size(); at++) {
            if (forest.outcome[at] == RouteOutcome.UNKNOWN && forest.end[at] == at) {
                (forest.entry[at] == UnicastTable.UNKNOWN ? lacksEntry : leadsToUnread)[at] = true;
            }
        }
    }

    /** The switches with both their tables, and the hosts' adapters. */
    Coverage routes(AdaptiveSwitches adaptive) {
        Coverage.Builder coverage = new Coverage.Builder("device");
        IntStream.range(0, network.size())
                .forEach(at -> coverage.add(
                        id(network.switches.get(at)), unicast(at, adaptive).and(multicast(at))));
        Set<Node> leftOut = network.leftOut.stream().map(Port::node).collect(Collectors.toSet());
        Stream.concat(network.hosts.stream().flatMap(List::stream), network.leftOut.stream())
                .map(Port::node)
                .distinct()
                .forEach(node -> coverage.add(
                        id(node),
                        leftOut.contains(node)
                                ? Evidence.missing(
                                        "a port is not Active or has no LID of its own, so no route to it could be followed",
                                        "See that the subnet manager is running.")
                                : Evidence.JUDGED));
        return coverage.build();
    }

    /** The switches. {@code whole} is what holds for the search as a whole. */
    Coverage creditLoops(AdaptiveSwitches adaptive, Evidence whole) {
        Coverage.Builder coverage = new Coverage.Builder("switch");
        IntStream.range(0, network.size())
                .forEach(at -> coverage.add(
                        id(network.switches.get(at)), unicast(at, adaptive).and(whole)));
        return coverage.build();
    }

    private Evidence unicast(int at, AdaptiveSwitches adaptive) {
        if (!tables.unicast().containsKey(network.switches.get(at).guid())) {
            return Evidence.missing("there is no unicast table", AGAIN);
        }
        if (lacksEntry[at]) {
            return Evidence.missing("the unicast table is not known for some LIDs that are in use", AGAIN);
        }
        return leadsToUnread[at]
                ? Evidence.missing("some routes lead to a node that was not read", "")
                : adaptive.evidence(network.switches.get(at));
    }

    /** Tables are often saved without any multicast ones, and then the trees are not a subject. */
    private Evidence multicast(int at) {
        MulticastTable table = tables.multicast().get(network.switches.get(at).guid());
        if (table == null) {
            return tables.multicast().isEmpty()
                    ? Evidence.JUDGED
                    : Evidence.missing("there is no multicast table", AGAIN);
        }
        return groups.stream().allMatch(table::knows)
                ? Evidence.JUDGED
                : Evidence.missing("the multicast table is not known for some groups", AGAIN);
    }

    private static PortId id(Node node) {
        return new PortId(node.guid(), 0);
    }
}
