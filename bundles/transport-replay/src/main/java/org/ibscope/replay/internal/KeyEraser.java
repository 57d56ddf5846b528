package org.ibscope.replay.internal;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.capture.Attributes;
import org.ibscope.mad.cc.CongestionKeyInfo;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.MadHeader;

/** Zeroes the keys in a MAD's header, in its attribute and in each of its records. */
final class KeyEraser {
    static final List<Layout<?>> STANDARD = List.of(
            PortInfo.LAYOUT,
            SmInfo.LAYOUT,
            CongestionKeyInfo.LAYOUT,
            PortInfoRecord.LAYOUT,
            SmInfoRecord.LAYOUT,
            ServiceRecord.LAYOUT,
            InformInfoRecord.LAYOUT);

    /** The trap of a wrong M_Key repeats that key, which may be right for another port. */
    private static final int BAD_M_KEY = 256, KEY_IN_NOTICE = 192;

    private static final List<Layout<Notice>> NOTICES = List.of(Notice.LAYOUT, Notice.LAYOUT.inClass(MadClass.SMP));

    private final List<Layout<?>> layouts;

    /** @param others those that bundles have registered */
    KeyEraser(Stream<Layout<?>> others) {
        layouts = Stream.concat(STANDARD.stream(), others)
                .filter(layout -> layout.members().stream().anyMatch(Member::isSecret))
                .distinct()
                .toList();
    }

    byte[] erased(byte[] original) {
        byte[] mad = original.clone();
        int id = (int) MadHeader.CLASS.read(mad);
        if (id == MadClass.SA.id()) {
            erase(mad, MadHeader.SM_KEY.offset(), Long.SIZE);
        } else if (MadHeader.isSmp(mad)
                || id == MadClass.CC.id()
                || id == MadClass.PM.id()
                || id == MadHeader.KEYED_VENDOR_CLASS) {
            // All of these have their key at one place.
            erase(mad, MadHeader.M_KEY.offset(), Long.SIZE);
        }
        for (Layout<?> layout : layouts) {
            for (int at : Attributes.offsets(mad, layout)) {
                for (Member<?> member : layout.members()) {
                    if (member.isSecret()) {
                        erase(mad, at * 8L + member.offset(), member.width());
                    }
                }
            }
        }
        for (Layout<Notice> notice : NOTICES) {
            for (int at : Attributes.offsets(mad, notice)) {
                if (at + notice.size() <= mad.length && notice.decode(mad, at).get(Notice.TRAP_NUMBER) == BAD_M_KEY) {
                    erase(mad, at * 8L + KEY_IN_NOTICE, Long.SIZE);
                }
            }
        }
        return mad;
    }

    private static void erase(byte[] mad, long first, int width) {
        for (long bit = first; bit < first + width && bit / 8 < mad.length; bit++) {
            mad[(int) (bit / 8)] &= (byte) ~(0x80 >> (int) (bit % 8));
        }
    }
}
