package org.ibscope.capture;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;

/** Finds attributes in the bytes of a MAD. */
public final class Attributes {
    private Attributes() {}

    public static boolean isAbout(byte[] mad, Layout<?> layout) {
        return MadHeader.ATTRIBUTE.read(mad) == layout.id()
                && (MadHeader.isSmp(mad) ? MadClass.SMP.id() : MadHeader.CLASS.read(mad))
                        == layout.madClass().id();
    }

    /** The byte at which each copy of an attribute begins: one, or one for each record of a table. The last may be cut short. */
    public static List<Integer> offsets(byte[] mad, Layout<?> layout) {
        int start = layout.madClass().dataOffset();
        if (!isAbout(mad, layout) || mad.length <= start) {
            return List.of();
        }
        int stride = layout.madClass().equals(MadClass.SA) ? (int) MadHeader.SA_RECORD_STRIDE.read(mad) * 8 : 0;
        return stride == 0
                ? List.of(start)
                : IntStream.iterate(start, at -> at < mad.length, at -> at + stride)
                        .boxed()
                        .toList();
    }
}
