package org.ibscope.fabric.hardware;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;

/** Tells NVIDIA's devices by the ids in their NodeInfo. A topology file may not have those. */
public final class NvidiaModels {
    static final int VENDOR = 0x2c9;

    private static final int AGGREGATION_NODE = 0xcf09, BUILT_IN_ROUTER = 0xc839;
    private static final int QUANTUM = 0xd2f0, QUANTUM_2 = 0xd2f2, QUANTUM_3 = 0xd2f4;

    private NvidiaModels() {}

    public static boolean isAggregationNode(Data<NodeInfo> node) {
        return is(node, AGGREGATION_NODE);
    }

    public static boolean isBuiltInRouter(Data<NodeInfo> node) {
        return is(node, BUILT_IN_ROUTER);
    }

    /** Of any generation. */
    public static boolean isQuantum(Data<NodeInfo> node) {
        return is(node, QUANTUM) || is(node, QUANTUM_2) || isQuantum3(node);
    }

    public static boolean isQuantum3(Data<NodeInfo> node) {
        return is(node, QUANTUM_3);
    }

    private static boolean is(Data<NodeInfo> node, int device) {
        return node.get(NodeInfo.VENDOR_ID) == VENDOR && node.get(NodeInfo.DEVICE_ID) == device;
    }
}
