package org.ibscope.adaptive.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/**
 * Two masks of ports. Inferred: the modifier is the entry divided by 2, and with S sub-groups, sub-group s of group g is
 * entry g x S + s.
 */
final class ArGroupTable {
    static final int ENTRIES = 2;
    private static final int WORDS = 4;

    static final Layout<ArGroupTable> LAYOUT = Layout.smp("ARGroupTable", 0xff21);

    /** Each is one big-endian number of 256 bits, in which port p is bit p. */
    private static final List<ArrayField<ArGroupTable>> MASKS =
            List.of(LAYOUT.array("PortMask0", 0, 64, WORDS), LAYOUT.array("PortMask1", 256, 64, WORDS));

    private ArGroupTable() {}

    static BitSet ports(Data<ArGroupTable> block, int entry) {
        long[] words = new long[WORDS];
        Arrays.setAll(words, i -> block.get(MASKS.get(entry % ENTRIES), WORDS - 1 - i));
        return BitSet.valueOf(words);
    }

    static void set(Data.Builder<ArGroupTable> block, int entry, BitSet ports) {
        long[] words = ports.toLongArray();
        for (int i = 0; i < words.length; i++) {
            block.set(MASKS.get(entry % ENTRIES), WORDS - 1 - i, words[i]);
        }
    }
}
