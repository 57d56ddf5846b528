package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.jspecify.annotations.Nullable;

/**
 * The ways from every switch to one LID. A switch forwards by destination alone, so they form trees, and one visit to
 * each switch stands for all pairs. The arrays are by switch, and are filled anew for each LID.
 */
final class RoutesToLid {
    private final NumberedFabric network;
    private final @Nullable UnicastTable[] tables;
    private final int[] trail;
    private final int[] visitedFor;
    private int visit;
    private int ordered;

    /** The table's entry, and its channel or -1. */
    final int[] entry, channel;

    /** The next switch, or -1. */
    final int[] next;

    final RouteOutcome[] outcome;

    /** Where the way ends. For a loop, its switch with the lowest number. */
    final int[] end;

    /** How many switches the way passes, this one among them. */
    final int[] length;

    /** How many of the switch's own hosts send to this LID, and how many hosts send through it in all. */
    final int[] own, senders;

    /** Each switch comes after its next one, unless both are in a loop. */
    final int[] order;

    int lid;

    @Nullable
    Port destination;

    RoutesToLid(NumberedFabric network, Map<Guid, UnicastTable> bySwitch) {
        this.network = network;
        int size = network.size();
        tables =
                network.switches.stream().map(node -> bySwitch.get(node.guid())).toArray(UnicastTable[]::new);
        trail = new int[size];
        visitedFor = new int[size];
        entry = new int[size];
        channel = new int[size];
        next = new int[size];
        outcome = new RouteOutcome[size];
        end = new int[size];
        length = new int[size];
        own = new int[size];
        senders = new int[size];
        order = new int[size];
    }

    /** Grows the forest for each LID that a host or a table has, and hands it over. */
    void forEachLid(Consumer<RoutesToLid> visitor) {
        int top = Arrays.stream(tables)
                .filter(Objects::nonNull)
                .mapToInt(UnicastTable::top)
                .reduce(network.lids.highest(), Math::max);
        for (int each = 1; each <= top; each++) {
            grow(each);
            visitor.accept(this);
        }
    }

    boolean leadsToHost() {
        return destination != null && !destination.node().isSwitch();
    }

    /** Whether hosts' packets go from a switch to another, and on from there by a known port, with nothing known to stop them. */
    boolean turnsAfter(int at) {
        return senders[at] > 0
                && next[at] >= 0
                && next[next[at]] >= 0
                && (outcome[at] == RouteOutcome.ARRIVES || outcome[at] == RouteOutcome.UNKNOWN);
    }

    /** The switch's own hosts that send to this LID. */
    Stream<Port> sources(int at) {
        return network.hosts.get(at).stream().filter(host -> !host.equals(destination));
    }

    private void grow(int target) {
        lid = target;
        destination = network.destination(target);
        visit++;
        ordered = 0;
        for (int at = 0; at < order.length; at++) {
            own[at] = network.hosts.get(at).size();
            if (visitedFor[at] != visit) {
                follow(at);
            }
        }
        if (leadsToHost()) {
            own[
                    network.number(
                            requireNonNull(requireNonNull(destination).peer()).node())]--;
        }
        System.arraycopy(own, 0, senders, 0, own.length);
        for (int i = order.length - 1; i >= 0; i--) {
            int at = order[i];
            if (next[at] >= 0 && outcome[at] != RouteOutcome.LOOP) {
                senders[next[at]] += senders[at];
            }
        }
    }

    private void follow(int start) {
        int depth = 0;
        // Until it is settled, a switch counts as in a loop, which is what it is if the trail comes back to it.
        for (int at = start; at >= 0 && visitedFor[at] != visit; at = next[at]) {
            visitedFor[at] = visit;
            trail[depth++] = at;
            end[at] = -1;
            length[at] = 0;
            outcome[at] = step(at);
        }
        while (depth > 0) {
            int at = trail[--depth];
            int after = next[at];
            if (after < 0) {
                end[at] = at;
                length[at] = 1;
            } else {
                outcome[at] = outcome[after];
                end[at] = end[after] < 0 ? loop(after).min().orElseThrow() : end[after];
                length[at] = length[after] + 1;
            }
            order[ordered++] = at;
        }
    }

    /** The switches of the loop that one lies in, beginning with it. */
    IntStream loop(int start) {
        return IntStream.concat(IntStream.of(start), IntStream.iterate(next[start], at -> at != start, at -> next[at]));
    }

    private RouteOutcome step(int at) {
        UnicastTable table = tables[at];
        int port = table == null ? UnicastTable.UNKNOWN : table.port(lid);
        entry[at] = port;
        channel[at] = -1;
        next[at] = -1;
        if (port == UnicastTable.UNKNOWN) {
            return RouteOutcome.UNKNOWN;
        }
        if (port == LinearForwardingTable.NO_PORT) {
            return RouteOutcome.NO_ROUTE;
        }
        if (port == 0) {
            return destination != null && destination.node().equals(network.switches.get(at))
                    ? RouteOutcome.ARRIVES
                    : RouteOutcome.WRONG_PORT;
        }
        channel[at] = network.channel(at, port);
        int far = channel[at] < 0 ? NumberedFabric.DEAD : network.far[channel[at]];
        return switch (far) {
            case NumberedFabric.DEAD -> RouteOutcome.DEAD_PORT;
            case NumberedFabric.UNREAD -> RouteOutcome.UNKNOWN;
            case NumberedFabric.HOST ->
                Objects.equals(requireNonNull(network.port(channel[at])).peer(), destination)
                        ? RouteOutcome.ARRIVES
                        : RouteOutcome.WRONG_PORT;
            default -> {
                next[at] = far;
                yield RouteOutcome.LOOP;
            }
        };
    }
}
