package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/** A fabric numbered for speed. A channel is a switch's port as a way out; a host is any port of an adapter or router that is not built into a switch.
 * Each XDR plane of a port is a host, so each plane's routes are followed through its own chips. */
final class NumberedFabric {
    /** What a channel leads to, in place of a switch's number. */
    static final int HOST = -1, DEAD = -2, UNREAD = -3;

    final Fabric fabric;
    final LidOwners lids;
    final List<Node> switches;

    /** By channel. */
    final int[] far;

    /** By switch: the hosts on it that can send. */
    final List<List<Port>> hosts = new ArrayList<>();

    /** Hosts that are cabled to a switch but are not Active, or have no LID of their own. */
    final List<Port> leftOut = new ArrayList<>();

    private final Map<Node, Integer> numbers = new HashMap<>();
    private final Set<Port> sharing = new HashSet<>();
    private final int[] firstChannel;
    private final int[] switchOf;

    NumberedFabric(Fabric fabric) {
        this.fabric = fabric;
        lids = new LidOwners(fabric);
        lids.shared().values().forEach(sharing::addAll);
        // By GUID, so that a result does not depend on where the scan began.
        switches = fabric.nodes(NodeType.SWITCH).stream()
                .sorted(Comparator.comparing(Node::guid))
                .toList();
        firstChannel = new int[switches.size() + 1];
        for (int at = 0; at < switches.size(); at++) {
            numbers.put(switches.get(at), at);
            firstChannel[at + 1] = firstChannel[at] + switches.get(at).portCount() + 1;
        }
        far = new int[firstChannel[switches.size()]];
        switchOf = new int[far.length];
        for (int at = 0; at < switches.size(); at++) {
            Arrays.fill(switchOf, firstChannel[at], firstChannel[at + 1], at);
            hosts.add(new ArrayList<>());
        }
        Arrays.setAll(far, this::wire);
    }

    private int wire(int channel) {
        Port port = port(channel);
        Port peer = port == null ? null : port.peer();

        if (port == null || peer == null) {
            boolean mayBeUp = (port == null || port.info() == null) ? !fabric.complete() : port.hasLink();
            return mayBeUp ? UNREAD : DEAD;
        }
        boolean works = isActive(port) && isActive(peer);
        if (peer.node().isSwitch()) {
            return works ? number(peer.node()) : DEAD;
        }
        if (!peer.node().isBuiltIn()) {
            (works && peer.lid().isUnicast() && !sharing.contains(peer) ? hosts.get(switchOf[channel]) : leftOut)
                    .add(peer);
        }
        return works ? HOST : DEAD;
    }

    /** A text file gives no states, and lists only cables that were up. */
    private static boolean isActive(Port port) {
        return port.info() == null || port.isActive();
    }

    int size() {
        return switches.size();
    }

    int number(Node node) {
        return requireNonNull(numbers.get(node));
    }

    /** -1 if the switch has no such port. */
    int channel(int at, int port) {
        int channel = firstChannel[at] + port;
        return channel < firstChannel[at + 1] ? channel : -1;
    }

    int channel(Port port) {
        return channel(number(port.node()), port.number());
    }

    int switchOf(int channel) {
        return switchOf[channel];
    }

    int portNumber(int channel) {
        return channel - firstChannel[switchOf[channel]];
    }

    @Nullable
    Port port(int channel) {
        return switches.get(switchOf[channel]).port(portNumber(channel));
    }

    /** The ports by which switches hand a destination its packets: one for each plane that works, or a switch's port 0. */
    List<Port> lastPorts(Port destination) {
        return destination.node().isSwitch()
                ? List.of(destination)
                : Planes.of(fabric).planes(destination.id()).stream()
                        .filter(this::sends)
                        .map(plane -> requireNonNull(plane.peer()))
                        .toList();
    }

    private boolean sends(Port host) {
        Port peer = host.peer();
        return peer != null
                && peer.node().isSwitch()
                && hosts.get(number(peer.node())).contains(host);
    }

    String describe(int lid) {
        Port owner = lids.owner(lid);
        return owner == null ? "LID " + lid : owner.node().shortName() + " (LID " + lid + ")";
    }

    int hostCount() {
        return hosts.stream().mapToInt(List::size).sum();
    }

    /** The switch or the sending host that a LID is for, or null. */
    @Nullable
    Port destination(int lid) {
        Port owner = lids.owner(lid);
        if (owner == null || owner.node().isSwitch()) {
            return sharing.contains(owner) ? null : owner;
        }
        return sends(owner) ? owner : null;
    }
}
