package org.ibscope.diff.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;

/**
 * The switches that were rebooted between two snapshots: their counters were cleared, and every neighbour has counted a fall of
 * its cable. Either alone shows no reboot, since a person may clear counters, and cables may flap.
 */
final class Reboots {
    private final Map<PortId, CounterValues> before;
    private final Map<PortId, CounterValues> after;
    private final Fabric fabric;
    private final Set<Guid> switches = new LinkedHashSet<>();

    private Reboots(Snapshot old, Snapshot now) {
        before = old.get(Counters.class).map(Counters::latest).orElse(Map.of());
        after = now.get(Counters.class).map(Counters::latest).orElse(Map.of());
        fabric = now.fabric();
    }

    static Reboots between(Snapshot old, Snapshot now) {
        Reboots reboots = new Reboots(old, now);
        now.fabric().nodes().stream()
                .filter(node -> node.isSwitch() && reboots.wasRebooted(node, old.fabric()))
                .forEach(node -> reboots.switches.add(node.guid()));
        return reboots;
    }

    private boolean wasRebooted(Node node, Fabric old) {
        List<Long> falls = node.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .map(Port::id)
                // A neighbour that was rebooted too, or was not cabled before, is no witness.
                .filter(far -> !wasCleared(far)
                        && Optional.ofNullable(old.port(far)).map(Port::peer).isPresent())
                .flatMap(far -> falls(far).stream())
                .toList();
        return !falls.isEmpty()
                && falls.stream().allMatch(times -> times > 0)
                && (node.ports().stream().anyMatch(port -> wasCleared(port.id()))
                        || (falls.size() > 1 && hasForgottenItsFalls(node)));
    }

    /** Traffic shows no clearing at a switch that had carried little, as soon after an earlier reboot. */
    private boolean hasForgottenItsFalls(Node node) {
        return node.ports().stream()
                .filter(port -> port.peer() != null)
                .allMatch(port -> falls(port.id()).equals(Optional.of(0L)));
    }

    private boolean wasCleared(PortId port) {
        CounterValues first = before.get(port), second = after.get(port);
        return first != null && second != null && CounterChanges.wereCleared(first, second);
    }

    /** Empty if the port cannot tell. */
    private Optional<Long> falls(PortId port) {
        CounterValues first = before.get(port), second = after.get(port);
        return first == null
                        || second == null
                        || second.isSaturated(Counter.LINK_DOWNED)
                        || first.get(Counter.LINK_DOWNED).isEmpty()
                        || second.get(Counter.LINK_DOWNED).isEmpty()
                ? Optional.empty()
                : Optional.of(second.get(Counter.LINK_DOWNED).getAsLong()
                        - first.get(Counter.LINK_DOWNED).getAsLong());
    }

    boolean any() {
        return !switches.isEmpty();
    }

    /** Whether a port is a rebooted switch's. */
    boolean has(PortId port) {
        return switches.contains(port.node());
    }

    /** Whether a port is at either end of a rebooted switch's cable. */
    boolean tookDown(PortId port) {
        return has(port)
                || Optional.ofNullable(fabric.port(port))
                        .map(Port::peer)
                        .filter(peer -> has(peer.id()))
                        .isPresent();
    }

    Stream<DiffEntry> entries() {
        return switches.stream()
                .map(guid -> new PortId(guid, 0))
                .map(own -> new DiffEntry(
                        DiffEntry.Kind.REBOOTED,
                        fabric.name(own) + ": its counters were cleared, and all its cables went down",
                        List.of(fabric.json(own)),
                        Map.of()));
    }
}
