package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.Guid;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Checks that the ports which forward each multicast group form one tree, with every cable used both ways. */
final class MulticastTrees {
    private static final String ADVICE =
            "Have the subnet manager sweep again (kill -HUP to OpenSM), which rebuilds the trees.";

    private final NumberedFabric network;
    private final Map<Guid, MulticastTable> tables;

    /** The MLIDs that have each problem. */
    private final Map<Problem, List<String>> problems = new LinkedHashMap<>();

    private record Problem(Severity severity, String text, List<PortId> ports) {}

    MulticastTrees(NumberedFabric network, Map<Guid, MulticastTable> tables) {
        this.network = network;
        this.tables = tables;
    }

    List<Finding> findings() {
        SortedMap<Integer, List<Integer>> switchesByMlid = new TreeMap<>();
        for (int at = 0; at < network.size(); at++) {
            MulticastTable table = table(at);
            for (int mlid : table == null ? Set.<Integer>of() : table.mlids()) {
                switchesByMlid
                        .computeIfAbsent(mlid, unused -> new ArrayList<>())
                        .add(at);
            }
        }
        switchesByMlid.forEach((mlid, switches) -> new Group(mlid).judge(switches));
        return problems.entrySet().stream()
                .map(entry -> new Finding(
                        entry.getKey().severity,
                        "Multicast " + Text.some(entry.getValue()) + ": " + entry.getKey().text,
                        ADVICE,
                        entry.getKey().ports))
                .toList();
    }

    private @Nullable MulticastTable table(int at) {
        return tables.get(network.switches.get(at).guid());
    }

    private final class Group {
        private final int mlid;

        /** Leads from a switch to the one that stands for its piece of the tree. */
        private final Map<Integer, Integer> joinedTo = new HashMap<>();

        private final Set<Integer> withMembers = new TreeSet<>();

        /** Whether a break may be explained already, or lie in what was not read. */
        private boolean hasLooseEnd;

        Group(int mlid) {
            this.mlid = mlid;
        }

        void judge(List<Integer> switches) {
            for (int at : switches) {
                MulticastTable table = requireNonNull(table(at));
                hasLooseEnd |= !table.knows(mlid);
                table.ports(mlid).forEach(port -> follow(at, port));
            }
            // Each XDR plane may have a tree of its own.
            Planes planes = Planes.of(network.fabric);
            withMembers.stream()
                    .collect(Collectors.groupingBy(at -> planes.number(
                            requireNonNull(network.switches.get(at).port(0)))))
                    .values()
                    .forEach(this::checkJoined);
        }

        private void checkJoined(List<Integer> switches) {
            List<PortId> pieces = switches.stream()
                    .collect(Collectors.toMap(this::piece, at -> at, (first, other) -> first, LinkedHashMap::new))
                    .values()
                    .stream()
                    .map(at -> new PortId(network.switches.get(at).guid(), 0))
                    .toList();
            if (pieces.size() > 1 && !hasLooseEnd) {
                report(
                        Severity.ERROR,
                        "the tree is in " + pieces.size() + " pieces, so the members on "
                                + Text.some(pieces.stream()
                                        .map(network.fabric::name)
                                        .toList()) + " do not hear each other",
                        pieces);
            }
        }

        private void follow(int at, int number) {
            int channel = network.channel(at, number);
            int far = number == 0 ? NumberedFabric.HOST : channel < 0 ? NumberedFabric.DEAD : network.far[channel];
            PortId id = new PortId(network.switches.get(at).guid(), number);
            switch (far) {
                case NumberedFabric.HOST -> withMembers.add(at);
                case NumberedFabric.UNREAD -> hasLooseEnd = true;
                case NumberedFabric.DEAD -> {
                    hasLooseEnd = true;
                    report(Severity.WARNING, "forwarded into the dead port " + network.fabric.name(id), List.of(id));
                }
                default -> cross(requireNonNull(network.port(channel)), at, far);
            }
        }

        private void cross(Port port, int at, int far) {
            Port peer = requireNonNull(port.peer());
            MulticastTable other = table(far);
            if (other == null || !other.knows(mlid)) {
                hasLooseEnd = true;
            } else if (!other.forwards(mlid, peer.number())) {
                hasLooseEnd = true;
                report(
                        Severity.ERROR,
                        "forwarded from " + port + " to " + peer + ", but not back",
                        List.of(port.id(), peer.id()));
            } else if (network.channel(port) < network.channel(peer)) {
                if (piece(at) == piece(far)) {
                    report(
                            Severity.ERROR,
                            "the cable " + Link.of(port) + " closes a loop, in which packets circle",
                            List.of(port.id(), peer.id()));
                } else {
                    joinedTo.put(piece(at), piece(far));
                }
            }
        }

        private int piece(int at) {
            int root = at;
            for (Integer up = joinedTo.get(root); up != null; up = joinedTo.get(root)) {
                root = up;
            }
            if (root != at) {
                joinedTo.put(at, root);
            }
            return root;
        }

        private void report(Severity severity, String text, List<PortId> ports) {
            problems.computeIfAbsent(new Problem(severity, text, ports), unused -> new ArrayList<>())
                    .add("0x" + Integer.toHexString(mlid));
        }
    }
}
