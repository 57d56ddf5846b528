package org.ibscope.fabric;

import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** The part of NVIDIA's ExtendedPortInfo that says what a port is, if it is no host's. A probe keeps it with the port. */
public final class SpecialPort {
    public static final Layout<SpecialPort> LAYOUT = Layout.smp("MlnxSpecialPort", 0xff90);
    public static final Field<SpecialPort> IS_SPECIAL = LAYOUT.field("IsSpecialPort", 376, 1);
    public static final Field<SpecialPort> TYPE = LAYOUT.field("SpecialPortType", 380, 4);

    /** The types. */
    public static final int NONE = 0, AGGREGATION_NODE = 1, ROUTER = 2, GATEWAY = 3;

    private SpecialPort() {}

    /** What a node's ports say that they are. Empty if none was asked, or none answered. */
    public static Optional<Integer> typeOf(Node node) {
        for (Port port : node.ports) {
            Data<SpecialPort> said = port == null ? null : port.attribute(LAYOUT);
            if (said != null) {
                return Optional.of(said.get(IS_SPECIAL) == 0 ? NONE : said.getInt(TYPE));
            }
        }
        return Optional.empty();
    }
}
