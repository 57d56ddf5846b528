package org.ibscope.mirror;

import org.ibscope.mad.Lid;

/** Where copies go. */
public sealed interface Sink {
    int MAX_SIZE = 0xfff;

    /** Whole and unchanged, out of one of the switch's own ports. */
    record Local(int number) implements Sink {}

    /** Cut to {@code size} bytes and wrapped in a packet to a LID. */
    record Remote(Lid lid, int serviceLevel, int size) implements Sink {}
}
