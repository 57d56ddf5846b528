package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Finds the ports that should not be in an adaptive group. One port is one finding, whatever its groups and LIDs. */
final class GroupFaults {
    private enum Kind {
        DOWN,
        AWAY,
        /** It goes up, from a switch that packets come down to. */
        CLIMBS,
        /** It goes down, to a switch that the destination is not below. */
        DIPS
    }

    /** One lost cable can make a port of every leaf lead away. More than this many, for the same LIDs, are one finding. */
    private static final int MOST_APART = 3;

    private record Member(PortId port, Kind kind) {}

    private static final class Fault {
        final BitSet groups = new BitSet(), lids = new BitSet();
        boolean isUsed;
    }

    private final NumberedFabric network;
    private final @Nullable AdaptiveTable[] tables;
    private final Map<Member, Fault> faults = new LinkedHashMap<>();
    private @Nullable Distances distances;

    GroupFaults(NumberedFabric network, AdaptiveSwitches adaptive) {
        this.network = network;
        tables = network.switches.stream()
                .map(node -> adaptive.serviceLevels(node) == 0 ? null : adaptive.table(node))
                .toArray(AdaptiveTable[]::new);
    }

    /** Whether any switch leaves a LID to a group. */
    boolean hasGroup(int lid) {
        for (AdaptiveTable table : tables) {
            if (table != null && table.group(lid) != AdaptiveTable.STATIC) {
                return true;
            }
        }
        return false;
    }

    /** Judges the groups of one case, whose first LID the ways lead to. Returns the channels at fault. */
    BitSet add(RoutesToLid ways, List<Integer> lids) {
        Port destination = requireNonNull(ways.destination);
        List<Integer> ends = network.lastPorts(destination).stream()
                .map(port -> network.number(port.node()))
                .toList();
        if (distances == null) {
            distances = new Distances(network);
        }
        distances.measureTo(ends);
        BitSet arriving = arriving(ways, ends), blamed = new BitSet();
        for (int at = 0; at < tables.length; at++) {
            AdaptiveTable table = tables[at];
            int[] members = table == null || table.group(ways.lid) < 0 ? null : table.ports(ways.lid, destination);
            for (int i = 0; members != null && i < members.length; i++) {
                Kind kind = judge(at, members[i], ways, arriving, distances);
                if (kind != null) {
                    Fault fault = faults.computeIfAbsent(
                            new Member(new PortId(network.switches.get(at).guid(), members[i]), kind),
                            unused -> new Fault());
                    for (int lid : lids) {
                        fault.lids.set(lid);
                        // LIDs of one case may have the same ports by different groups, or as a static port.
                        int group = requireNonNull(table).group(lid);
                        if (group >= 0) {
                            fault.groups.set(group);
                        }
                    }
                    fault.isUsed |= ways.leadsToHost() && ways.senders[at] > 0;
                    if (network.channel(at, members[i]) >= 0) {
                        blamed.set(network.channel(at, members[i]));
                    }
                }
            }
        }
        return blamed;
    }

    /** The switches from which at least one way gets there. */
    private BitSet arriving(RoutesToLid ways, List<Integer> ends) {
        BitSet found = new BitSet();
        ends.forEach(found::set);
        for (int before = -1; before != found.cardinality(); ) {
            before = found.cardinality();
            for (int at : ways.order) {
                for (int i = 0; i < ways.width[at] && !found.get(at); i++) {
                    found.set(at, found.get(network.far[ways.onward[i][at]]));
                }
            }
        }
        return found;
    }

    private @Nullable Kind judge(int at, int port, RoutesToLid ways, BitSet arriving, Distances measured) {
        int channel = network.channel(at, port);
        int far = channel < 0 ? NumberedFabric.DEAD : network.far[channel];
        if (far < 0) {
            return switch (ways.endsAt(at, port, far)) {
                case DEAD_PORT -> Kind.DOWN;
                case WRONG_PORT -> Kind.AWAY;
                default -> null;
            };
        }
        // With no path that goes up and then down, the engine's choice stands. And if every way on from the next switch
        // breaks off, that made it look far, and is the cause.
        if (measured.from(at) == Distances.NONE
                || measured.via(at, far) <= measured.from(at)
                || (!arriving.get(far) && ways.outcome[far] != RouteOutcome.LOOP && !lacksRoute(far, ways))) {
            return null;
        }
        int slope = measured.slope(at, far);
        if (slope < 0 && !measured.isOnWayDown(far) && arriving.get(far)) {
            return Kind.DIPS;
        }
        if (slope == 0 && isStaticPort(at, port, ways.lid)) {
            // On a ring or a mesh, engines go the long way round to avoid credit loops.
            return null;
        }
        return slope > 0 && measured.isOnWayDown(at) ? Kind.CLIMBS : Kind.AWAY;
    }

    private static boolean lacksRoute(int at, RoutesToLid ways) {
        return ways.outcome[at] == RouteOutcome.NO_ROUTE && ways.end[at] == at;
    }

    private boolean isStaticPort(int at, int port, int lid) {
        int[] fixed = requireNonNull(tables[at]).staticPort(lid);
        return fixed != null && fixed.length == 1 && fixed[0] == port;
    }

    /** Hands a port that is down over to a finding that tells of it anyway. Returns its groups, in words. */
    Optional<String> takeDown(PortId port) {
        return Optional.ofNullable(faults.remove(new Member(port, Kind.DOWN))).map(GroupFaults::groups);
    }

    /** The worst first. */
    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        Map<Object, List<Member>> alike = new LinkedHashMap<>();
        // Each port that is down is a cable to fix.
        faults.forEach((member, fault) -> alike.computeIfAbsent(
                        member.kind == Kind.DOWN ? member : List.of(member.kind, fault.lids, fault.isUsed),
                        unused -> new ArrayList<>())
                .add(member));
        for (List<Member> members : alike.values()) {
            if (members.size() > MOST_APART) {
                findings.add(finding(members));
            } else {
                members.forEach(member -> findings.add(finding(List.of(member))));
            }
        }
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return findings;
    }

    /** Tells of the first in full. */
    private Finding finding(List<Member> members) {
        Member member = members.get(0);
        Fault fault = requireNonNull(faults.get(member));
        List<String> others = members.stream()
                .skip(1)
                .map(other -> network.fabric.name(other.port) + " (" + groups(requireNonNull(faults.get(other))) + ")")
                .toList();
        Port port = network.fabric.port(member.port);
        Port peer = port == null ? null : port.peer();
        String next = peer == null ? "the switch itself" : peer.node().shortName();
        String problem = switch (member.kind) {
            case DOWN -> "is down";
            case AWAY -> "leads away from the destination, to " + next;
            case CLIMBS -> "leads away from the destination, back to " + next + ", so packets go up after down";
            case DIPS -> "leads away from the destination, to " + next + ", where packets go up after down";
        };
        return new Finding(
                member.kind != Kind.DOWN && fault.isUsed ? Severity.ERROR : Severity.WARNING,
                network.fabric.name(member.port) + ": is in " + groups(fault) + ", but " + problem + "; it is a way to "
                        + Text.some(
                                fault.lids.stream().mapToObj(network::describe).toList())
                        + (others.isEmpty() ? "" : "; the same holds for " + Text.some(others)),
                (member.kind == Kind.DOWN ? "The groups were written before this link went down. Fix the cable. " : "")
                        + RouteFaults.RESWEEP,
                members.stream().map(Member::port).toList());
    }

    private static String groups(Fault fault) {
        return (fault.groups.cardinality() == 1 ? "adaptive group " : "adaptive groups ")
                + Text.some(fault.groups.stream().boxed().toList());
    }
}
