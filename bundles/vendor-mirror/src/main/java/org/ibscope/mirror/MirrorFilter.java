package org.ibscope.mirror;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Which received packets are copied. */
public final class MirrorFilter {
    public static final Layout<MirrorFilter> LAYOUT = Layout.smp("PortMirrorFilter", 0xff31);
    public static final List<Field<MirrorFilter>> FILTERS = LAYOUT.series("MirrorFilter", 0, 32, 2, Format.HEX);
    public static final List<Field<MirrorFilter>> MASKS = LAYOUT.series("MirrorMask", 64, 32, 4, Format.HEX);
    /** Where in a packet each mask applies: the fields B0, MirrorMaskOffset0, B1, MirrorMaskOffset1 and so on. */
    public static final List<Field<MirrorFilter>> PLACES = IntStream.range(0, 4)
            .boxed()
            .flatMap(n -> Stream.of(
                    LAYOUT.field("B" + n, 192 + 16 * n, 1, Format.HEX),
                    LAYOUT.field("MirrorMaskOffset" + n, 196 + 16 * n, 12, Format.HEX)))
            .toList();

    private MirrorFilter() {}
}
