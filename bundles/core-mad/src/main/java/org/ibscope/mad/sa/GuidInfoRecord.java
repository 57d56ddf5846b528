package org.ibscope.mad.sa;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Eight of a port's GUIDs. */
public final class GuidInfoRecord {
    public static final Layout<GuidInfoRecord> LAYOUT = Layout.sa("GUIDInfoRecord", 0x30, 72);
    public static final Field<GuidInfoRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<GuidInfoRecord> BLOCK =
            LAYOUT.field("Block", 16, 8).mask(1);
    public static final List<Field<GuidInfoRecord>> GUIDS = IntStream.range(0, 8)
            .mapToObj(i -> LAYOUT.field("GUID" + i, 64 + 64 * i, 64, Format.HEX).mask(4 + i))
            .toList();

    private GuidInfoRecord() {}
}
