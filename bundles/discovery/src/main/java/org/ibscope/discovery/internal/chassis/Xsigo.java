package org.ibscope.discovery.internal.chassis;

import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.NodeInfo;

/** Xsigo's I/O directors, which say in their GUIDs what each part is. */
public final class Xsigo {
    private static final int VENDOR = 0x1397, SWITCH = 1, CONTROLLER = 2, MODULE = 3;

    private Xsigo() {}

    static boolean made(long guid) {
        return guid >>> 40 == VENDOR;
    }

    private static boolean is(long guid, int kind) {
        return guid >>> 32 == ((VENDOR << 8) | kind);
    }

    /** The system control processor. */
    public static boolean isController(Guid guid) {
        return is(guid.value(), CONTROLLER);
    }

    /** An I/O module. */
    public static boolean isModule(Guid guid) {
        return is(guid.value(), MODULE);
    }

    /** An adapter belongs with the first leaf chip, if that is what it hangs on. */
    static long chassisGuid(Node node) {
        long system = node.info().get(NodeInfo.SYSTEM_GUID);
        Port first = node.port(1);
        Port peer = first == null ? null : first.peer();
        if (peer != null && (is(system, CONTROLLER) || is(system, MODULE))) {
            long leaf = peer.node().info().get(NodeInfo.SYSTEM_GUID);
            system = is(leaf, SWITCH) && ((leaf >>> 24) & 0xff) == 2 ? leaf : system;
        }
        return is(system, SWITCH) ? system & Enclosures.WITHOUT_SLOT : system;
    }
}
