package org.ibscope.adaptive.internal.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.adaptive.internal.port.PortVerdicts;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;

/** Finds the uplinks that a group leaves out, though they begin a shortest path up and then down to all that it serves. */
final class UnusedUplinks {
    private static final int FAR = 1 << 20;

    private final Tiers tiers;
    private final PortVerdicts verdicts;

    /** The highest tier first. Arrays below go by a switch's place here. */
    private final List<Node> switches;

    /** Each switch's working uplinks, and the switches that they lead to. */
    private final int[][] uplinks, above;

    UnusedUplinks(Fabric fabric, Tiers tiers, PortVerdicts verdicts) {
        this.tiers = tiers;
        this.verdicts = verdicts;
        switches = fabric.nodes(NodeType.SWITCH).stream()
                .sorted(Comparator.comparing(tiers::tier).reversed().thenComparing(Node::guid))
                .toList();
        Map<Node, Integer> places = new HashMap<>();
        switches.forEach(node -> places.put(node, places.size()));
        uplinks = new int[switches.size()][];
        above = new int[switches.size()][];
        for (int i = 0; i < switches.size(); i++) {
            List<Port> up = switches.get(i).ports().stream()
                    .filter(this::isWorkingUplink)
                    .toList();
            uplinks[i] = up.stream().mapToInt(Port::number).toArray();
            above[i] = up.stream()
                    .mapToInt(port -> requireNonNull(
                            places.get(requireNonNull(port.peer()).node())))
                    .toArray();
        }
    }

    /** The subnet manager is right to leave out a link that is unhealthy. */
    private boolean isWorkingUplink(Port port) {
        Port peer = port.peer();
        return peer != null
                && peer.node().isSwitch()
                && tiers.tier(peer.node()) > tiers.tier(port.node())
                && Stream.of(port, peer)
                        .allMatch(end -> (end.info() == null || end.isActive()) && !verdicts.isUnhealthy(end));
    }

    List<Finding> find(Map<Node, AdaptiveRouting.OfSwitch> read) {
        Map<Integer, AdaptiveTable> tables = new TreeMap<>();
        for (int i = 0; i < switches.size(); i++) {
            AdaptiveRouting.OfSwitch own = read.get(switches.get(i));
            if (own != null
                    && own.state() == AdaptiveRouting.State.ON
                    && own.table() != null
                    && uplinks[i].length > 0) {
                tables.put(i, own.table());
            }
        }
        if (tables.isEmpty()) {
            return List.of();
        }
        // By switch and group, the uplinks that suit every leaf which the group serves.
        Map<Integer, Map<Integer, BitSet>> usable = new TreeMap<>();
        for (int leaf = 0; leaf < switches.size(); leaf++) {
            int[] lids = hostLids(switches.get(leaf));
            if (lids.length > 0) {
                int[] down = hopsDown(leaf), hops = hopsUpAndDown(down);
                tables.forEach((at, table) -> {
                    if (down[at] == FAR && hops[at] < FAR) {
                        BitSet ways = waysUp(at, hops);
                        Map<Integer, BitSet> groups = usable.computeIfAbsent(at, unused -> new TreeMap<>());
                        int last = AdaptiveTable.STATIC;
                        for (int lid : lids) {
                            int group = table.group(lid);
                            if (group >= 0 && group != last) {
                                groups.computeIfAbsent(group, unused -> (BitSet) ways.clone())
                                        .and(ways);
                                last = group;
                            }
                        }
                    }
                });
            }
        }
        List<Finding> findings = new ArrayList<>();
        usable.forEach(
                (at, groups) -> findings.addAll(leftOut(switches.get(at), requireNonNull(tables.get(at)), groups)));
        return findings;
    }

    private static int[] hostLids(Node leaf) {
        return leaf.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .filter(peer -> HostName.isHost(peer.node()) && peer.lid().isUnicast())
                .mapToInt(peer -> peer.lid().value())
                .toArray();
    }

    private int[] hopsDown(int leaf) {
        int[] hops = new int[switches.size()];
        Arrays.fill(hops, FAR);
        hops[leaf] = 0;
        for (int at = leaf; at >= 0; at--) {
            for (int upper : above[at]) {
                hops[upper] = Math.min(hops[upper], hops[at] + 1);
            }
        }
        return hops;
    }

    private int[] hopsUpAndDown(int[] down) {
        int[] hops = down.clone();
        for (int at = 0; at < hops.length; at++) {
            for (int upper : above[at]) {
                hops[at] = Math.min(hops[at], hops[upper] + 1);
            }
        }
        return hops;
    }

    private BitSet waysUp(int at, int[] hops) {
        BitSet ways = new BitSet();
        for (int i = 0; i < above[at].length; i++) {
            ways.set(uplinks[at][i], hops[above[at][i]] + 1 == hops[at]);
        }
        return ways;
    }

    /** One finding for each port, however many groups lack it. */
    private static List<Finding> leftOut(Node node, AdaptiveTable table, Map<Integer, BitSet> usable) {
        Map<Integer, List<Integer>> groupsByPort = new TreeMap<>();
        usable.forEach((group, ways) -> {
            int[] members = table.members(group);
            if (members != null) {
                IntStream.of(members).forEach(ways::clear);
                ways.stream()
                        .forEach(port -> groupsByPort
                                .computeIfAbsent(port, unused -> new ArrayList<>())
                                .add(group));
            }
        });
        List<Finding> findings = new ArrayList<>();
        groupsByPort.forEach((port, groups) -> findings.add(Finding.on(
                        requireNonNull(Link.of(requireNonNull(node.port(port)))),
                        Severity.WARNING,
                        node + " leaves port " + port + " out of " + (groups.size() == 1 ? "group " : "groups ")
                                + Text.some(groups) + ", though it is an uplink on a shortest path",
                        "The other uplinks carry its share. Look for the port in the subnet manager's log, and have it sweep again.")
                .about("groups")));
        return findings;
    }
}
