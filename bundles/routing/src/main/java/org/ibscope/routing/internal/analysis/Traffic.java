package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibscope.fabric.Port;

/** How the pairs of hosts fare, and what they put on each link. A port counts once as a destination for each of its LIDs. */
public final class Traffic {
    /** What a cable carries in one direction. */
    public record Load(Port from, long pairs, int destinations) {
        public Port to() {
            return requireNonNull(from.peer());
        }
    }

    private final NumberedFabric network;
    private final double[] pairsByChannel;
    private final int[] destinationsByChannel;
    private final long[] pairsByLength;
    private long unreachable;
    private long unknown;

    Traffic(NumberedFabric network) {
        this.network = network;
        pairsByChannel = new double[network.far.length];
        destinationsByChannel = new int[network.far.length];
        pairsByLength = new long[network.size() + 1];
    }

    /** Counts the pairs towards one LID, by the worse of their static and their adaptive ways. */
    void count(RoutesToLid fixed, RoutesToLid spread) {
        for (int at = 0; fixed.leadsToHost() && at < network.size(); at++) {
            switch (fixed.outcome[at].orWorse(spread.outcome[at])) {
                case ARRIVES -> pairsByLength[spread.length[at]] += fixed.own[at];
                case UNKNOWN -> unknown += fixed.own[at];
                default -> unreachable += fixed.own[at];
            }
        }
    }

    /** Adds the load towards some LIDs that all have these ways. */
    void load(RoutesToLid forest, int lids) {
        for (int at = 0; forest.leadsToHost() && at < network.size(); at++) {
            if (forest.outcome[at] == RouteOutcome.ARRIVES && forest.senders[at] > 0) {
                for (int i = 0; i < forest.width[at]; i++) {
                    pairsByChannel[forest.onward[i][at]] += forest.senders[at] * lids;
                    destinationsByChannel[forest.onward[i][at]] += lids;
                }
            }
        }
    }

    public long pairs() {
        return reachable() + unreachable + unknown;
    }

    public long reachable() {
        return Arrays.stream(pairsByLength).sum();
    }

    public long unreachable() {
        return unreachable;
    }

    /** Pairs whose way leads through something that was not read. */
    public long unknown() {
        return unknown;
    }

    /** The reachable pairs, by the number of cables from one to the other. */
    public SortedMap<Integer, Long> hops() {
        SortedMap<Integer, Long> hops = new TreeMap<>();
        for (int length = 0; length < pairsByLength.length; length++) {
            if (pairsByLength[length] > 0) {
                hops.put(length + 1, pairsByLength[length]);
            }
        }
        return hops;
    }

    /** Each direction of each working cable between switches, the busiest first. */
    public List<Load> loads() {
        return IntStream.range(0, network.far.length)
                .filter(channel -> network.far[channel] >= 0)
                .mapToObj(channel -> new Load(
                        requireNonNull(network.port(channel)),
                        Math.round(pairsByChannel[channel]),
                        destinationsByChannel[channel]))
                .sorted(Comparator.comparingLong(Load::pairs).reversed())
                .toList();
    }
}
