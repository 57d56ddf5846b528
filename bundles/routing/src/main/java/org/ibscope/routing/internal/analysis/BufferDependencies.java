package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which buffers wait for which. A buffer is one virtual lane of a channel, and it waits for the buffer that its packets
 * go into next. A cycle of them can deadlock: that is a credit loop.
 */
final class BufferDependencies {
    static final int LANES = 16;

    private final NumberedFabric network;

    /** By buffer, those that it waits for. They are all of the next switch, and are numbered from its port 0. */
    private final @Nullable BitSet[] waits;

    BufferDependencies(NumberedFabric network) {
        this.network = network;
        waits = new BitSet[network.far.length * LANES];
    }

    /** Adds the turns towards one host, as if all traffic kept to one lane. */
    void addOnOneLane(RoutesToLid forest) {
        RoutesToLid.TurnVisitor onOneLane = (channel, nextChannel) -> add(channel, 0, nextChannel, 0);
        for (int at = 0; forest.leadsToHost() && at < network.size(); at++) {
            forest.forEachTurn(at, onOneLane);
        }
    }

    void add(int channel, int lane, int nextChannel, int nextLane) {
        BitSet known = waits[channel * LANES + lane];
        if (known == null) {
            known = new BitSet();
            waits[channel * LANES + lane] = known;
        }
        known.set(network.portNumber(nextChannel) * LANES + nextLane);
    }

    private int[] awaited(int buffer) {
        BitSet known = waits[buffer];
        if (known == null) {
            return new int[0];
        }
        int first = network.channel(network.far[buffer / LANES], 0) * LANES;
        int[] buffers = new int[known.cardinality()];
        for (int i = 0, offset = known.nextSetBit(0); offset >= 0; offset = known.nextSetBit(offset + 1)) {
            buffers[i++] = first + offset;
        }
        return buffers;
    }

    /** The buffers in a cycle or behind one: what is left when those that none waits for are taken away, again and again. */
    BitSet tangle() {
        int[] waiters = new int[waits.length];
        IntStream.range(0, waits.length)
                .filter(buffer -> waits[buffer] != null)
                .forEach(buffer -> Arrays.stream(awaited(buffer)).forEach(each -> waiters[each]++));
        Deque<Integer> free = new ArrayDeque<>();
        IntStream.range(0, waits.length)
                .filter(buffer -> waits[buffer] != null && waiters[buffer] == 0)
                .forEach(free::add);
        while (!free.isEmpty()) {
            for (int each : awaited(free.remove())) {
                if (--waiters[each] == 0) {
                    free.add(each);
                }
            }
        }
        BitSet left = new BitSet();
        IntStream.range(0, waits.length).filter(buffer -> waiters[buffer] > 0).forEach(left::set);
        return left;
    }

    /** A short cycle's buffers in order, or none. */
    List<Integer> cycle() {
        BitSet tangle = tangle();
        if (tangle.isEmpty()) {
            return List.of();
        }
        // Each buffer of the tangle has a waiter in it, so going backwards must come round.
        Map<Integer, Integer> waiter = new HashMap<>();
        tangle.stream()
                .forEach(buffer -> Arrays.stream(awaited(buffer)).forEach(each -> waiter.putIfAbsent(each, buffer)));
        Set<Integer> seen = new HashSet<>();
        int start = tangle.nextSetBit(0);
        while (seen.add(start)) {
            start = requireNonNull(waiter.get(start));
        }
        return shortestThrough(start);
    }

    private List<Integer> shortestThrough(int start) {
        Map<Integer, Integer> before = new HashMap<>();
        for (Deque<Integer> queue = new ArrayDeque<>(List.of(start)); !before.containsKey(start); ) {
            int buffer = queue.remove();
            Arrays.stream(awaited(buffer))
                    .filter(each -> before.putIfAbsent(each, buffer) == null)
                    .forEach(queue::add);
        }
        Deque<Integer> cycle = new ArrayDeque<>();
        int buffer = start;
        do {
            buffer = requireNonNull(before.get(buffer));
            cycle.addFirst(buffer);
        } while (buffer != start);
        return List.copyOf(cycle);
    }
}
