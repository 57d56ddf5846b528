package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.SlToVlTable;

/**
 * Decides whether a loop in the routes is still one once lanes count. Every host's paths are many on a large fabric, so
 * it first tries the few that make up the loop at hand: if they form a loop by themselves, no others can undo it.
 */
final class LaneSearch {
    /** SL2VL maps to this lane what a switch is to drop. */
    private static final int DROP = 15;

    private static final int LEVELS = 16;

    /** The ways that a mask of service levels may take. */
    record Flow(RoutesToLid ways, int levels, boolean isAdaptive) {
        void forEachHost(Consumer<RoutesToLid> visitor) {
            ways.forEachLid(isAdaptive, each -> {
                if (each.leadsToHost()) {
                    visitor.accept(each);
                }
            });
        }
    }

    private final NumberedFabric network;
    private final List<Flow> flows;
    private final LaneSource source;

    /** By channel and then by the port that a packet came in by. A channel that is absent plays no part. */
    private final Map<Integer, Map<Integer, Data<SlToVlTable>>> lanes = new HashMap<>();

    /** For each host, by LID, a bit for each service level that it sends on. Most hosts have the same as their neighbours. */
    private final Map<Port, CharBuffer> levels = new HashMap<>();

    private final Map<CharBuffer, CharBuffer> distinctLevels = new HashMap<>();
    private long pathless;

    /** Whether a pass has brought a lane to a channel that did not have it. */
    private boolean spreads;

    LaneSearch(NumberedFabric network, List<Flow> flows, LaneSource source) {
        this.network = network;
        this.flows = flows;
        this.source = source;
    }

    CreditLoops run(BufferDependencies oneLane) {
        List<Integer> suspects = oneLane.cycle().stream()
                .map(buffer -> buffer / BufferDependencies.LANES)
                .toList();
        List<Integer> cycle = search(suspects.stream(), witnesses(suspects).stream());
        if (cycle.isEmpty()) {
            cycle = search(
                    oneLane.tangle().stream().mapToObj(buffer -> buffer / BufferDependencies.LANES),
                    network.hosts.stream().flatMap(List::stream));
        }
        return CreditLoops.of(CreditLoops.Basis.LANES, network, cycle, cycle.isEmpty() ? pathless : 0);
    }

    /** For each turn of a loop, a host whose packets take it. */
    private Set<Port> witnesses(List<Integer> loop) {
        Map<Integer, Port> found = new HashMap<>();
        flows.forEach(flow -> flow.forEachHost(ways -> {
            for (int i = 0; i < loop.size(); i++) {
                int turn = i, at = network.switchOf(loop.get(i));
                ways.forEachTurn(at, (channel, nextChannel) -> {
                    if (channel == loop.get(turn) && nextChannel == loop.get((turn + 1) % loop.size())) {
                        found.computeIfAbsent(
                                turn,
                                unused -> ways.sources(ways.origin[at])
                                        .findFirst()
                                        .orElseThrow());
                    }
                });
            }
        }));
        return new LinkedHashSet<>(found.values());
    }

    private List<Integer> search(Stream<Integer> channels, Stream<Port> hosts) {
        List<LaneSource.Turn> turns = channels.filter(channel -> !lanes.containsKey(channel))
                .map(channel -> requireNonNull(network.port(channel)))
                .flatMap(out -> out.node().ports().stream()
                        .filter(in -> in.peer() != null)
                        .map(in -> new LaneSource.Turn(in, out)))
                .toList();
        source.lanes(turns)
                .forEach((turn, table) -> lanes.computeIfAbsent(network.channel(turn.out()), unused -> new HashMap<>())
                        .put(turn.in().number(), table));
        hosts.forEach(host -> levels.computeIfAbsent(host, this::readLevels));
        BufferDependencies dependencies = new BufferDependencies(network);
        int[][] leaving = new int[network.far.length][LEVELS];
        for (Flow flow : flows) {
            // Each flow meets the same pairs.
            pathless = 0;
            flow.forEachHost(ways -> flow(ways, flow.levels, leaving, dependencies));
        }
        return dependencies.cycle();
    }

    private CharBuffer readLevels(Port host) {
        char[] byLid = new char[network.lids.highest() + 1];
        for (Data<PathRecord> path : source.paths(host)) {
            if (path.get(PathRecord.DLID) < byLid.length) {
                byLid[path.getInt(PathRecord.DLID)] |= (char) (1 << path.get(PathRecord.SL));
            }
        }
        return distinctLevels.computeIfAbsent(CharBuffer.wrap(byLid), same -> same);
    }

    /** Sends the packets for one LID along its ways. {@code leaving} holds, by channel and service level, a bit for each lane. */
    private void flow(RoutesToLid forest, int mask, int[][] leaving, BufferDependencies dependencies) {
        RoutesToLid.TurnVisitor carryOn = (channel, nextChannel) -> turn(channel, nextChannel, leaving, dependencies);
        for (int at : forest.order) {
            if (forest.width[at] > 0 && forest.own[at] > 0) {
                forest.sources(at).forEach(host -> inject(forest, mask, host, at, leaving));
            }
        }
        do {
            spreads = false;
            for (int i = network.size() - 1; i >= 0; i--) {
                forest.forEachTurn(forest.order[i], carryOn);
            }
        } while (spreads && forest.circles);
        for (int at : forest.order) {
            for (int j = 0; forest.senders[at] > 0 && j < forest.width[at]; j++) {
                Arrays.fill(leaving[forest.onward[j][at]], 0);
            }
        }
    }

    private void inject(RoutesToLid forest, int mask, Port host, int at, int[][] leaving) {
        CharBuffer known = levels.get(host);
        int sent = known == null ? 0 : known.get(forest.lid);
        pathless += sent == 0 ? 1 : 0;
        for (sent &= mask; sent != 0; sent &= sent - 1) {
            int level = Integer.numberOfTrailingZeros(sent);
            for (int i = 0; i < forest.width[at]; i++) {
                int channel = forest.onward[i][at];
                leaving[channel][level] |=
                        1 << lane(channel, requireNonNull(host.peer()).number(), level);
            }
        }
    }

    private void turn(int channel, int nextChannel, int[][] leaving, BufferDependencies dependencies) {
        for (int level = 0; level < LEVELS; level++) {
            for (int left = leaving[channel][level] & ~(1 << DROP); left != 0; left &= left - 1) {
                int lane = lane(
                        nextChannel,
                        requireNonNull(requireNonNull(network.port(channel)).peer())
                                .number(),
                        level);
                spreads |= (leaving[nextChannel][level] & 1 << lane) == 0;
                leaving[nextChannel][level] |= 1 << lane;
                if (lane != DROP && lanes.containsKey(channel) && lanes.containsKey(nextChannel)) {
                    dependencies.add(channel, Integer.numberOfTrailingZeros(left), nextChannel, lane);
                }
            }
        }
    }

    /** Where the lane plays no part, any will do to carry the service level on. */
    private int lane(int channel, int in, int level) {
        Data<SlToVlTable> table = lanes.getOrDefault(channel, Map.of()).get(in);
        return table == null ? 0 : (int) table.get(SlToVlTable.LANES, level);
    }
}
