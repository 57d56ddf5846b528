package org.ibscope.adaptive.internal.port;

import org.ibscope.adaptive.internal.Capabilities;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;

/** NVIDIA's SMP about a port, whose number is the modifier. Its speeds are in {@link MlnxExtPortInfo}. */
public final class ExtendedPortInfo {
    public static final Layout<ExtendedPortInfo> LAYOUT = Layout.smp("MlnxPortHealth", 0xff90);
    public static final Field<ExtendedPortInfo> UNHEALTHY_REASON = LAYOUT.field("UnhealthyReason", 48, 8);
    public static final Field<ExtendedPortInfo> OUT_OF_ORDER_SLS = LAYOUT.field("OOOSLMask", 432, 16);

    private ExtendedPortInfo() {}

    /** Older models may not take the question well. */
    static boolean isKnownTo(Data<NodeInfo> node) {
        return Capabilities.isNvidia(node) && (MlnxExtPortInfo.isKnownTo(node) || isHdrOrLater(node));
    }

    /** Quantum, ConnectX-6, BlueField-2 and their successors. */
    static boolean isHdrOrLater(Data<NodeInfo> node) {
        return isIn(node, 0xd2f0, 0xd2ff) || isIn(node, 0x101b, 0x10ff) || isIn(node, 0xa2d6, 0xa2ff);
    }

    /** A ConnectX or a BlueField, or an InfiniHost before them. */
    static boolean isHostAdapter(Data<NodeInfo> node) {
        return isIn(node, 0x1000, 0x10ff) || isIn(node, 0xa2d0, 0xa2ff) || isIn(node, 0x5a00, 0x67ff);
    }

    private static boolean isIn(Data<NodeInfo> node, int first, int last) {
        int device = node.getInt(NodeInfo.DEVICE_ID);
        return device >= first && device <= last;
    }
}
