package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Port;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.jspecify.annotations.Nullable;

/**
 * The ways from every switch to one LID. A switch forwards by destination alone, so one visit to each stands for all pairs.
 * Where it has several ports for the LID, all are followed, and the worst way is its outcome. The arrays are by switch, and are
 * filled anew for each LID.
 */
final class RoutesToLid {
    /** A packet leaves one switch by a channel, and the next switch by another. */
    interface TurnVisitor {
        void turn(int channel, int nextChannel);
    }

    private static final BitSet NO_CHANNELS = new BitSet();

    private final NumberedFabric network;
    private final Forwarding.Table[] tables;
    private final int top;
    private final int[] hostCounts;
    private final int[] visitedFor;
    private int visit;
    private int ordered;
    private boolean leadsToHost;
    private List<Port> lastPorts = List.of();
    private BitSet avoided = NO_CHANNELS;
    private boolean entersLoops;

    /**
     * A switch's channels that lead on to another are {@code onward[0][at]} and so on, {@code width[at]} of them. So a static table's
     * lie side by side in memory. A switch on the way into a loop has none, but see {@link #growIntoLoops}.
     */
    final int[][] onward;

    final int[] width;

    /** The port of the worst way, as a {@link UnicastTable} has it, and the next switch or -1. */
    final int[] entry, next;

    final RouteOutcome[] outcome;

    /** Where the way ends. For a loop, its switch with the lowest number. */
    final int[] end;

    /** How many switches the way passes, this one among them. */
    final int[] length;

    /** How many of the switch's own hosts send to this LID. */
    final int[] own;

    /** How many hosts send through each of its onward channels, if every switch spreads them evenly. */
    final double[] senders;

    /** Each switch comes after those that it leads on to. */
    final int[] order;

    /** A switch whose own hosts send through this one, if any do. */
    final int[] origin;

    int lid;

    /** Whether {@link #onward} has a cycle, so that {@link #order} does not hold. */
    boolean circles;

    /** Whether every way arrives, as it does for most LIDs. */
    boolean allArrive;

    @Nullable
    Port destination;

    /** @param top the highest LID that a table has */
    RoutesToLid(NumberedFabric network, Forwarding forwarding, int top) {
        this.network = network;
        this.top = Math.max(top, network.lids.highest());
        int size = network.size();
        tables = network.switches.stream().map(forwarding::of).toArray(Forwarding.Table[]::new);
        onward = new int[LinearForwardingTable.NO_PORT][size];
        hostCounts = network.hosts.stream().mapToInt(List::size).toArray();
        visitedFor = new int[size];
        entry = new int[size];
        width = new int[size];
        next = new int[size];
        outcome = new RouteOutcome[size];
        end = new int[size];
        length = new int[size];
        own = new int[size];
        senders = new double[size];
        order = new int[size];
        origin = new int[size];
    }

    int top() {
        return top;
    }

    /** Grows the forest for each LID that a host or a table has, and hands it over. */
    void forEachLid(boolean intoLoops, Consumer<RoutesToLid> visitor) {
        for (int each = 1; each <= top; each++) {
            grow(each, NO_CHANNELS, intoLoops);
            visitor.accept(this);
        }
    }

    void grow(int target) {
        grow(target, NO_CHANNELS, false);
    }

    /** Keeps the ways through loops. A packet can leave a loop by another port of a group, so these carry traffic. */
    void growIntoLoops(int target) {
        grow(target, NO_CHANNELS, true);
    }

    /** Leaves out some channels, wherever a switch has another. */
    void growWithout(int target, BitSet channels) {
        grow(target, channels, false);
    }

    /** Lets the ways stand for another LID of their {@linkplain LidCases case}. */
    void aimAt(int target) {
        lid = target;
        destination = network.destination(target);
        leadsToHost = destination != null && !destination.node().isSwitch();
        lastPorts = destination == null ? List.of() : network.lastPorts(destination);
    }

    boolean leadsToHost() {
        return leadsToHost;
    }

    /** The turns of hosts' packets that go from a switch to another and on to a third, with nothing known to stop them. */
    void forEachTurn(int at, TurnVisitor visitor) {
        if (senders[at] > 0 && (entersLoops || outcome[at].compareTo(RouteOutcome.UNKNOWN) <= 0)) {
            for (int i = 0; i < width[at]; i++) {
                int after = network.far[onward[i][at]];
                for (int j = 0; j < width[after]; j++) {
                    visitor.turn(onward[i][at], onward[j][after]);
                }
            }
        }
    }

    /** The switch's own hosts that send to this LID. */
    Stream<Port> sources(int at) {
        return network.hosts.get(at).stream().filter(host -> !lastPorts.contains(host.peer()));
    }

    private void grow(int target, BitSet without, boolean intoLoops) {
        aimAt(target);
        avoided = without;
        entersLoops = intoLoops;
        circles = false;
        System.arraycopy(hostCounts, 0, own, 0, own.length);
        visit++;
        ordered = 0;
        allArrive = true;
        for (int at = 0; at < order.length; at++) {
            if (visitedFor[at] != visit) {
                follow(at);
            }
        }
        if (leadsToHost()) {
            lastPorts.forEach(port -> own[network.number(port.node())]--);
        }
        Arrays.fill(senders, 0);
        for (int i = order.length - 1; i >= 0; i--) {
            int at = order[i];
            double all = senders[at] + own[at];
            double each = width[at] > 1 ? all / width[at] : all;
            senders[at] = each;
            origin[at] = own[at] > 0 ? at : origin[at];
            for (int j = 0; each > 0 && j < width[at]; j++) {
                int after = network.far[onward[j][at]];
                senders[after] += each;
                origin[after] = origin[at];
            }
        }
        if (circles) {
            sendRoundLoops();
        }
    }

    /** In a loop the numbers of senders mean nothing, but whether there are any still does. */
    private void sendRoundLoops() {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int at : order) {
                for (int j = 0; senders[at] > 0 && j < width[at]; j++) {
                    int after = network.far[onward[j][at]];
                    if (senders[after] == 0) {
                        senders[after] = senders[at];
                        origin[after] = origin[at];
                        grew = true;
                    }
                }
            }
        }
    }

    private int @Nullable [] ports(int at) {
        int[] all = tables[at].ports(lid, destination);
        if (all == null || avoided.isEmpty()) {
            return all;
        }
        int[] left = Arrays.stream(all)
                .filter(port -> network.channel(at, port) >= 0 && !avoided.get(network.channel(at, port)))
                .toArray();
        return left.length == 0 ? all : left;
    }

    private void follow(int at) {
        visitedFor[at] = visit;
        // Until it is settled, a switch counts as in a loop, which is what it is if the way comes back to it.
        outcome[at] = RouteOutcome.LOOP;
        end[at] = -1;
        length[at] = 0;
        int[] ports = ports(at);
        RouteOutcome worst = ports == null ? RouteOutcome.UNKNOWN : RouteOutcome.NO_ROUTE;
        entry[at] = ports == null ? UnicastTable.UNKNOWN : LinearForwardingTable.NO_PORT;
        int after = -1, count = 0;
        for (int i = 0; ports != null && i < ports.length && (entersLoops || worst != RouteOutcome.LOOP); i++) {
            int channel = network.channel(at, ports[i]);
            int far = channel < 0 ? NumberedFabric.DEAD : network.far[channel];
            if (far >= 0) {
                onward[count++][at] = channel;
                next[at] = far;
                if (visitedFor[far] != visit) {
                    follow(far);
                }
            }
            RouteOutcome found = far >= 0 ? outcome[far] : endsAt(at, ports[i], far);
            if (i == 0 || found.compareTo(worst) > 0) {
                worst = found;
                entry[at] = ports[i];
                after = Math.max(far, -1);
            }
        }
        outcome[at] = worst;
        allArrive &= worst == RouteOutcome.ARRIVES;
        next[at] = after;
        width[at] = worst == RouteOutcome.LOOP && !entersLoops ? 0 : count;
        circles |= worst == RouteOutcome.LOOP && entersLoops;
        end[at] = after < 0 ? at : end[after] < 0 ? loop(after).min().orElseThrow() : end[after];
        length[at] = after < 0 ? 1 : length[after] + 1;
        order[ordered++] = at;
    }

    /** The switches of the loop that one lies in, beginning with it. */
    IntStream loop(int start) {
        return IntStream.concat(IntStream.of(start), IntStream.iterate(next[start], at -> at != start, at -> next[at]));
    }

    /** What becomes of a packet at a port that leads to no switch. */
    RouteOutcome endsAt(int at, int port, int far) {
        if (port != 0 && far != NumberedFabric.HOST) {
            return far == NumberedFabric.DEAD ? RouteOutcome.DEAD_PORT : RouteOutcome.UNKNOWN;
        }
        return lastPorts.contains(requireNonNull(network.switches.get(at).port(port)))
                ? RouteOutcome.ARRIVES
                : RouteOutcome.WRONG_PORT;
    }
}
