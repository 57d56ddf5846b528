package org.ibscope.routing.internal.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.fabric.Tiers;

/** How many cables each switch is from a destination's switches, by paths that never go up after down. */
final class Distances {
    static final int NONE = Integer.MAX_VALUE / 2;

    private final int[] tiers;
    private final int[][] neighbours;

    /** By switch: for a packet that has gone down already, and for one that may still go up. */
    private final int[] falling, free;

    private List<Integer> targets = List.of();

    Distances(NumberedFabric network) {
        Tiers known = Tiers.of(network.fabric);
        tiers = network.switches.stream().mapToInt(known::tier).toArray();
        neighbours = IntStream.range(0, network.size())
                .mapToObj(
                        at -> IntStream.rangeClosed(1, network.switches.get(at).portCount())
                                .map(port -> network.far[network.channel(at, port)])
                                .filter(far -> far >= 0)
                                .distinct()
                                .toArray())
                .toArray(int[][]::new);
        falling = new int[network.size()];
        free = new int[network.size()];
    }

    /** Searches backwards. A state is a switch's number, doubled, plus one if the packet may still go up. */
    void measureTo(List<Integer> switches) {
        if (switches.equals(targets)) {
            return;
        }
        targets = switches;
        int[][] byPhase = {falling, free};
        int[] queue = new int[2 * (free.length + switches.size())];
        int count = 0;
        for (int phase = 0; phase < 2; phase++) {
            Arrays.fill(byPhase[phase], NONE);
            for (int at : switches) {
                byPhase[phase][at] = 0;
                queue[count++] = 2 * at + phase;
            }
        }
        for (int i = 0; i < count; i++) {
            int at = queue[i] / 2, phase = queue[i] % 2;
            for (int from : neighbours[at]) {
                int slope = slope(from, at);
                for (int before = 0; before < 2; before++) {
                    boolean leadsHere = slope < 0 ? phase == 0 : phase == before && (slope == 0 || before == 1);
                    if (leadsHere && byPhase[before][from] == NONE) {
                        byPhase[before][from] = byPhase[phase][at] + 1;
                        queue[count++] = 2 * from + before;
                    }
                }
            }
        }
    }

    /** Above 0 for a cable that goes up, and below 0 for one that goes down. */
    int slope(int from, int to) {
        return tiers[to] - tiers[from];
    }

    int from(int at) {
        return free[at];
    }

    /** The distance of a switch for a packet that leaves it for this neighbour. */
    int via(int at, int neighbour) {
        return (slope(at, neighbour) < 0 ? falling : free)[neighbour] + 1;
    }

    /** Whether packets may come down to a switch on their way. */
    boolean isOnWayDown(int at) {
        return falling[at] != NONE;
    }
}
