package org.ibscope.adaptive.internal;

import org.ibscope.fabric.Node;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;

/** The part of NVIDIA's GeneralInfo SMP that says which of its other attributes a node has. */
public final class Capabilities {
    public static final Layout<Capabilities> LAYOUT = Layout.smp("MlnxCapabilities", 0xff17);
    private static final ArrayField<Capabilities> MASK = LAYOUT.array("CapabilityMask", 0, 32, 4);

    /** Other modifiers give other parts of GeneralInfo. */
    public static final int MODIFIER = 4;

    public static final int PRIVATE_LFTS = 0,
            ADAPTIVE_ROUTING = 1,
            ADAPTIVE_ROUTING_REVISED = 2,
            EXTENDED_PORT_INFO = 9,
            ACCESS_REGISTER = 10,
            OUT_OF_ORDER = 30;

    private static final int MELLANOX = 0x2c9;

    private Capabilities() {}

    /** Another maker may ignore the attribute, or mean something else by its id, so only these nodes are asked. */
    public static boolean isNvidia(Data<NodeInfo> info) {
        return info.get(NodeInfo.VENDOR_ID) == MELLANOX;
    }

    public static boolean isNvidia(Node node) {
        return isNvidia(node.info());
    }

    public static boolean has(Data<Capabilities> data, int capability) {
        return (data.get(MASK, capability / 32) >> (capability % 32) & 1) != 0;
    }

    public static Data<Capabilities> of(int... capabilities) {
        long[] words = new long[MASK.length()];
        for (int capability : capabilities) {
            words[capability / 32] |= 1L << (capability % 32);
        }
        Data.Builder<Capabilities> data = LAYOUT.builder();
        for (int i = 0; i < words.length; i++) {
            data.set(MASK, i, words[i]);
        }
        return data.build();
    }
}
