package org.ibscope.mad.sa;

import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.PortInfo;

/** A port's PortInfo as the subnet manager last read it. */
public final class PortInfoRecord {
    /** A bit of {@link #OPTIONS}. Without it, a port that is faster than QDR shows QDR among its base speeds. */
    public static final int EXTENDED_SPEEDS = 0x80;
    /** A modifier by which a capability mask matches the ports that have its bits, whatever others they have. */
    public static final int ANY_WITH_CAPABILITIES = 1 << 31;

    public static final Layout<PortInfoRecord> LAYOUT = Layout.sa("PortInfoRecord", 0x12, 68);
    public static final Field<PortInfoRecord> LID =
            LAYOUT.field("EndPortLID", 0, 16).mask(0);
    public static final Field<PortInfoRecord> PORT =
            LAYOUT.field("PortNum", 16, 8).mask(1);
    public static final Field<PortInfoRecord> OPTIONS =
            LAYOUT.field("Options", 24, 8, Format.HEX).mask(2);
    public static final Part<PortInfoRecord, PortInfo> INFO = LAYOUT.embed(PortInfo.LAYOUT, 32, 512, maskBits());

    private PortInfoRecord() {}

    /** From 3 up, over the bits of PortInfo's reserved fields. Trap suppression took the place of one, and has no bit. */
    private static int[] maskBits() {
        return IntStream.rangeClosed(3, 57)
                .filter(bit -> !Set.of(19, 46, 51, 56).contains(bit))
                .map(bit -> bit == 44 ? -1 : bit)
                .toArray();
    }
}
