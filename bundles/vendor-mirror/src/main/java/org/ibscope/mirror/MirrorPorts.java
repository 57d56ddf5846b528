package org.ibscope.mirror;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Which ports' traffic is copied. */
public final class MirrorPorts {
    public static final int MAX_PORT = 36;
    /** Values for a port's receive and transmit fields. In the transmit field, 1 means "as on receive". */
    public static final int NEVER = 0, IF_MATCHED = 1, AS_ON_RECEIVE = 1, ALWAYS = 2, UNLESS_MATCHED = 3;

    public static final Layout<MirrorPorts> LAYOUT = Layout.smp("PortMirrorPorts", 0xff32);

    private static final List<List<Field<MirrorPorts>>> FIELDS = IntStream.rangeClosed(1, MAX_PORT)
            .mapToObj(port -> List.of(
                    LAYOUT.field("TQ" + port, 8 * port + 2, 2, Format.HEX),
                    LAYOUT.field("RQ" + port, 8 * port + 6, 2, Format.HEX)))
            .toList();

    private MirrorPorts() {}

    public static Field<MirrorPorts> transmit(int port) {
        return FIELDS.get(port - 1).get(0);
    }

    public static Field<MirrorPorts> receive(int port) {
        return FIELDS.get(port - 1).get(1);
    }
}
