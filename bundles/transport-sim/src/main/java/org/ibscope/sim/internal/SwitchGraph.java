package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A snapshot of the cables between switches. It uses arrays, because a large fabric has ten million switch pairs. */
final class SwitchGraph {
    private final List<SimNode> switches;

    /** For each switch, its ports that lead to other switches. {@code neighbours} has the indexes of those switches. */
    private final SimPort[][] exits;

    private final int[][] neighbours;

    /** Indexed by destination, then by switch: the number of hops plus one, or 0 if there is no route. */
    private final char[] @Nullable [] distances;

    /** Caches the exits of the last lookup. Consecutive LIDs in a forwarding table usually lead to the same leaf. */
    private final SimPort[] closer = new SimPort[256];

    private @Nullable List<SimNode> leaves;
    private int @Nullable [] tiers;

    private int closerCount, closerFrom = -1, closerTo = -1;

    SwitchGraph(List<SimNode> nodes) {
        switches = nodes.stream().filter(SimNode::isSwitch).toList();
        IntStream.range(0, switches.size()).forEach(at -> switches.get(at).switchNumber = at);
        exits = switches.stream()
                .map(node -> node.externalPorts().stream()
                        .filter(port -> port.peer() != null && port.peer().node.isSwitch())
                        .toArray(SimPort[]::new))
                .toArray(SimPort[][]::new);
        neighbours = Arrays.stream(exits)
                .map(ports -> Arrays.stream(ports)
                        .mapToInt(port -> requireNonNull(port.cable).node.switchNumber)
                        .toArray())
                .toArray(int[][]::new);
        distances = new char[switches.size()][];
    }

    /** One of the ports that bring a packet closer to another switch, chosen by {@code spread}. Null if none does. */
    @Nullable
    SimPort towards(SimNode from, SimNode to, int spread) {
        if (from.switchNumber != closerFrom || to.switchNumber != closerTo) {
            closerFrom = from.switchNumber;
            closerTo = to.switchNumber;
            char[] distance = distancesTo(closerTo);
            int[] around = neighbours[closerFrom];
            int wanted = distance[closerFrom] - 1;
            closerCount = 0;
            for (int i = 0; wanted > 0 && i < around.length; i++) {
                if (distance[around[i]] == wanted) {
                    closer[closerCount++] = exits[closerFrom][i];
                }
            }
        }
        return closerCount == 0 ? null : closer[spread % closerCount];
    }

    private char[] distancesTo(int to) {
        if (distances[to] == null) {
            search(to - to % Long.SIZE);
        }
        return requireNonNull(distances[to]);
    }

    /** The switches that have a host's cable, even one that is down. */
    List<SimNode> leaves() {
        if (leaves == null) {
            leaves = switches.stream()
                    .filter(node -> node.externalPorts().stream()
                            .anyMatch(port -> port.cable != null
                                    && !port.cable.node.isSwitch()
                                    && !port.cable.node.model.isBuiltIn()))
                    .toList();
        }
        return leaves;
    }

    /** By switch, its distance from the nearest leaf, counted as in {@code distances}. */
    private int[] tiers() {
        if (tiers == null) {
            List<char[]> all = leaves().stream()
                    .map(leaf -> distancesTo(leaf.switchNumber))
                    .toList();
            tiers = IntStream.range(0, switches.size())
                    .map(at -> all.stream()
                            .mapToInt(distance -> distance[at])
                            .filter(hops -> hops > 0)
                            .min()
                            .orElse(0))
                    .toArray();
        }
        return tiers;
    }

    /** The numbers of the ports on the shortest paths to a leaf that never go up after down. */
    BitSet upThenDown(SimNode from, SimNode leaf) {
        char[] distance = distancesTo(leaf.switchNumber);
        int at = from.switchNumber;
        BitSet ports = new BitSet();
        for (int i = 0; i < neighbours[at].length; i++) {
            if (leadsOn(at, neighbours[at][i], distance)) {
                ports.set(exits[at][i].number);
            }
        }
        return ports;
    }

    private boolean leadsOn(int at, int next, char[] distance) {
        int[] tier = tiers();
        if (distance[next] == 0 || distance[next] != distance[at] - 1) {
            return false;
        }
        // Where a leaf is no farther than the nearest, each step towards it goes down.
        return distance[at] == tier[at]
                || (tier[next] > tier[at]
                        && Arrays.stream(neighbours[next]).anyMatch(after -> leadsOn(next, after, distance)));
    }

    /** Searches breadth first from 64 destinations at once. Each switch has a long with one bit for each of them. */
    private void search(int first) {
        int size = switches.size();
        char[][] found = new char[Math.min(Long.SIZE, size - first)][size];
        long[] seen = new long[size];
        long[] front = new long[size];
        for (int bit = 0; bit < found.length; bit++) {
            distances[first + bit] = found[bit];
            found[bit][first + bit] = 1;
            seen[first + bit] = front[first + bit] = 1L << bit;
        }
        boolean grew = true;
        for (char hops = 2; grew; hops++) {
            long[] next = new long[size];
            for (int at = 0; at < size; at++) {
                for (int i = 0; front[at] != 0 && i < neighbours[at].length; i++) {
                    next[neighbours[at][i]] |= front[at];
                }
            }
            grew = false;
            for (int at = 0; at < size; at++) {
                front[at] = switches.get(at).dead ? 0 : next[at] & ~seen[at];
                seen[at] |= front[at];
                for (long bits = front[at]; bits != 0; bits &= bits - 1) {
                    found[Long.numberOfTrailingZeros(bits)][at] = hops;
                    grew = true;
                }
            }
        }
    }
}
