package org.ibscope.adaptive.internal;

import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.sim.SimulatedRoutes;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.LinearForwardingTable;

/**
 * A simulated switch's tables. They are a snapshot's until the subnet manager would reroute. Otherwise group n has the
 * ports towards the nth leaf, and group 0 is empty.
 */
record SimulatedTables(SimulatedState state, SimulatedRoutes routes) {
    /** Keys in a node's state. A saved table's blocks are one text, with a character for each byte. */
    private static final String SAVED_LFT = "adaptive.saved-lft",
            SAVED_GROUPS = "adaptive.saved-groups",
            SAVED_TOP = "adaptive.saved-group-top",
            EDITS = "adaptive.edits";

    static void keep(SimulatedState state, AdaptiveTable table) {
        state.setNumber(SAVED_TOP, Math.max(0, table.groupCount() - 1));
        state.setText(
                SAVED_LFT,
                text(
                        table.top() / ArLft.LIDS,
                        block -> lft(block, lid -> SavedAdaptiveRouting.staticPort(table, lid), table::group)));
        state.setText(
                SAVED_GROUPS,
                text(
                        table.groupCount() / ArGroupTable.ENTRIES,
                        block -> groups(block, group -> {
                            BitSet mask = new BitSet();
                            Stream.ofNullable(table.members(group))
                                    .flatMapToInt(IntStream::of)
                                    .forEach(mask::set);
                            return mask;
                        })));
    }

    private static String text(int lastBlock, IntFunction<Data<?>> block) {
        return IntStream.rangeClosed(0, lastBlock)
                .mapToObj(number -> new String(block.apply(number).bytes(), StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining());
    }

    /** Adds a port to the group that a LID uses, or takes it out. */
    static void edit(SimulatedState state, int lid, int port, boolean isMember) {
        state.setText(EDITS, state.text(EDITS, "") + lid + " " + port + " " + isMember + "\n");
    }

    private boolean isSaved() {
        return state.number(SAVED_TOP, -1) >= 0 && routes.areAsSaved();
    }

    private <T> Optional<Data<T>> saved(String key, Layout<T> layout, int block) {
        String all = state.text(key, "");
        int start = block * layout.size();
        return start >= all.length()
                ? Optional.empty()
                : Optional.of(layout.decode(
                        all.substring(start, start + layout.size()).getBytes(StandardCharsets.ISO_8859_1), 0));
    }

    int groupTop() {
        return isSaved() ? (int) state.number(SAVED_TOP, 0) : routes.leafCount();
    }

    Data<ArLft> lft(int block) {
        return isSaved()
                ? saved(SAVED_LFT, ArLft.LAYOUT, block)
                        .orElseGet(() -> lft(block, lid -> LinearForwardingTable.NO_PORT, lid -> AdaptiveTable.STATIC))
                : lft(block, routes::port, lid -> {
                    int leaf = routes.leafOf(lid);
                    return leaf >= 0 && routes.portsTowards(leaf).get(routes.port(lid))
                            ? leaf + 1
                            : AdaptiveTable.STATIC;
                });
    }

    private static Data<ArLft> lft(int number, IntUnaryOperator port, IntUnaryOperator group) {
        Data.Builder<ArLft> block = ArLft.LAYOUT.builder();
        IntStream.range(number * ArLft.LIDS, (number + 1) * ArLft.LIDS)
                .forEach(lid -> ArLft.set(block, lid, port.applyAsInt(lid), group.applyAsInt(lid)));
        return block.build();
    }

    Data<ArGroupTable> groups(int block) {
        return groups(block, group -> {
            BitSet ports = unedited(group);
            state.text(EDITS, "").lines().map(line -> line.split(" ", -1)).forEach(edit -> {
                if (usesGroup(Integer.parseInt(edit[0]), group)) {
                    ports.set(Integer.parseInt(edit[1]), Boolean.parseBoolean(edit[2]));
                }
            });
            return ports;
        });
    }

    private BitSet unedited(int group) {
        if (isSaved()) {
            return saved(SAVED_GROUPS, ArGroupTable.LAYOUT, group / ArGroupTable.ENTRIES)
                    .map(block -> ArGroupTable.ports(block, group))
                    .orElseGet(BitSet::new);
        }
        return group == 0 || group > routes.leafCount() ? new BitSet() : routes.portsTowards(group - 1);
    }

    private boolean usesGroup(int lid, int group) {
        Data<ArLft> block = lft(lid / ArLft.LIDS);
        return block.get(ArLft.STATES, lid % ArLft.LIDS) != ArLft.STATIC
                && block.get(ArLft.GROUPS, lid % ArLft.LIDS) == group;
    }

    private static Data<ArGroupTable> groups(int number, IntFunction<BitSet> ports) {
        Data.Builder<ArGroupTable> block = ArGroupTable.LAYOUT.builder();
        IntStream.range(number * ArGroupTable.ENTRIES, (number + 1) * ArGroupTable.ENTRIES)
                .forEach(group -> ArGroupTable.set(block, group, ports.apply(group)));
        return block.build();
    }
}
