package org.ibscope.adaptive.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;

/**
 * Tells whether a switch has understood which blocks it was asked for. How the modifier holds a block's number is not
 * public, and any way of holding it gives block 0 for modifier 0. So each table must prove a later block.
 */
final class SelfTest {
    /** If the block's number began at a higher bit of the modifier, block 0 would come again up to about here. */
    private static final int LAST_REPEAT = 15;

    private static final int ORDINARY_LIDS = LinearForwardingTable.PORTS.length();

    private final TableDraft draft;

    /** By LID, the port that the cables demand: for the switch itself, and for its own hosts. */
    private final TreeMap<Integer, Integer> known = new TreeMap<>();

    SelfTest(Node theSwitch, LidOwners owners, TableDraft draft) {
        this.draft = draft;
        expect(theSwitch.endPorts().get(0).lid(), 0);
        for (Port port : theSwitch.ports()) {
            Port host = port.peer();
            // A subnet manager need not have routed the others. It may send a LID that planes share by the first plane.
            if (host != null
                    && !host.node().isSwitch()
                    && host.isActive()
                    && host.equals(owners.owner(host.lid().value()))
                    && !owners.shared().containsKey(host.lid().value())) {
                expect(host.lid(), port.number());
            }
        }
    }

    private void expect(Lid lid, int port) {
        if (lid.isUnicast() && lid.value() <= draft.top()) {
            known.put(lid.value(), port);
        }
    }

    private boolean knowsLaterBlock() {
        return known.ceilingKey(ArLft.LIDS) != null;
    }

    /** The LIDs whose entries it needs. */
    BitSet lidsToRead(BitSet used) {
        BitSet lids = new BitSet();
        known.keySet().forEach(lids::set);
        ordinaryBlock(used).ifPresent(block -> compared(block, used).forEach(lids::set));
        return lids;
    }

    /** The blocks that it needs even if no LID in them is in use. */
    BitSet lftBlocks() {
        BitSet blocks = new BitSet();
        blocks.set(0, knowsLaterBlock() ? 0 : 2);
        return blocks;
    }

    /** A block of the ordinary table, where the cables prove no later block. Only there, since that table may be stale. */
    Optional<Integer> ordinaryBlock(BitSet used) {
        int lid = used.nextSetBit(ArLft.LIDS);
        return knowsLaterBlock() || lid < 0 || lid > draft.top() ? Optional.empty() : Optional.of(lid / ORDINARY_LIDS);
    }

    private IntStream compared(int block, BitSet used) {
        return IntStream.range(Math.max(ArLft.LIDS, block * ORDINARY_LIDS), (block + 1) * ORDINARY_LIDS)
                .filter(lid -> lid <= draft.top() && used.get(lid));
    }

    Optional<String> against(int block, Data<LinearForwardingTable> ordinary, BitSet used) {
        return compared(block, used)
                .mapToObj(lid -> mismatch(lid, (int) ordinary.get(LinearForwardingTable.PORTS, lid % ORDINARY_LIDS)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    Optional<String> ofKnownLids() {
        if (known.isEmpty()) {
            return Optional.of("it forwards no LID by which to test them");
        }
        if (!knowsLaterBlock() && draft.repeatsFirstLftBlock()) {
            return Optional.of("it gives the same entries for different LIDs");
        }
        return known.entrySet().stream()
                .flatMap(each -> mismatch(each.getKey(), each.getValue()).stream())
                .findFirst();
    }

    private Optional<String> mismatch(int lid, int port) {
        return draft.port(lid) == port
                ? Optional.empty()
                : Optional.of("LID " + lid + " has port " + draft.port(lid) + " in place of " + port);
    }

    private int lastRepeat() {
        return Math.min(LAST_REPEAT, draft.blockAboveTop());
    }

    /** Given blocks 0 and 1. These may well be equal, since most groups of a leaf are its uplinks. */
    BitSet moreGroupBlocks(BitSet read) {
        BitSet blocks = new BitSet();
        if (draft.repeatsFirstGroupBlock(1)) {
            IntStream.rangeClosed(2, lastRepeat())
                    .filter(block -> !read.get(block))
                    .forEach(blocks::set);
        }
        return blocks;
    }

    /** A group that lacks a LID's static port may be a real fault. That is for the routing check to report. */
    Optional<String> ofGroups(AdaptiveTable table, BitSet lids, boolean isWhole) {
        BitSet later = new BitSet();
        BitSet failed = new BitSet();
        lids.stream().forEach(lid -> {
            int group = table.group(lid);
            if (group >= 0 && draft.blockOf(group) > 0 && draft.port(lid) != LinearForwardingTable.NO_PORT) {
                later.set(group);
                if (Arrays.binarySearch(requireNonNull(table.members(group)), draft.port(lid)) < 0) {
                    failed.set(group);
                }
            }
        });
        // Equal blocks below GroupTop are believed only if all LIDs were read, and bear them out.
        if (IntStream.rangeClosed(1, lastRepeat()).allMatch(draft::repeatsFirstGroupBlock)
                && (draft.blockAboveTop() <= LAST_REPEAT
                        || !isWhole
                        || failed.stream().map(draft::blockOf).anyMatch(draft::repeatsFirstGroupBlock))) {
            return Optional.of("it gives the same ports whichever groups it is asked for");
        }
        return failed.cardinality() > 1 && failed.equals(later)
                ? Optional.of("none of " + failed.cardinality() + " groups holds the static ports of its LIDs")
                : Optional.empty();
    }
}
