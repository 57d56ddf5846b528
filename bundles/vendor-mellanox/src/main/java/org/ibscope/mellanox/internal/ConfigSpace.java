package org.ibscope.mellanox.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Words of a device's configuration space. */
final class ConfigSpace {
    static final int INFINISCALE_3 = 0xb924, MAX_WORDS = 18;

    static final Layout<ConfigSpace> LAYOUT =
            Layout.of("ConfigSpaceAccess", GeneralInfo.CLASS, 0x50, 8 + MAX_WORDS * 12);
    static final ArrayField<ConfigSpace> ADDRESSES = column("Address", 0),
            VALUES = column("Data", 1),
            MASKS = column("Mask", 2);
    /** In the modifier: the data is a list of addresses, each with its value and mask. */
    private static final int LIST_MODE = 2 << 22;
    /** Where the modifier has the number of words. */
    private static final int COUNT_SHIFT = 16;

    record Word(long address, long value, long mask) {}

    private ConfigSpace() {}

    private static ArrayField<ConfigSpace> column(String name, int index) {
        return LAYOUT.array(name, 64 + 32 * index, 32, MAX_WORDS, 96, Format.HEX);
    }

    /** How many words a request with this modifier holds. */
    static int wordCount(int modifier) {
        return Math.min(MAX_WORDS, modifier >> COUNT_SHIFT & 0x3f);
    }

    /** A write is sent only once, and not read back: writing a word may start an action and leave no value to compare. */
    static List<Word> access(MadSession session, Address address, List<Word> words, boolean write) {
        Data.Builder<ConfigSpace> data = LAYOUT.builder();
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            data.set(ADDRESSES, i, word.address).set(VALUES, i, word.value).set(MASKS, i, word.mask);
        }
        int modifier = LIST_MODE | words.size() << COUNT_SHIFT;
        Data<ConfigSpace> answer = session.call(
                        write
                                ? Request.set(address, data.build(), modifier)
                                : Request.get(address, data.build(), modifier))
                .data();
        return IntStream.range(0, words.size())
                .mapToObj(i -> new Word(answer.get(ADDRESSES, i), answer.get(VALUES, i), answer.get(MASKS, i)))
                .toList();
    }
}
