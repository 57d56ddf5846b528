package org.ibscope.fabric.hardware;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.ibscope.fabric.Node;
import org.ibscope.mad.smp.NodeInfo;

/** How a switch's port numbers lie on its front panel. It goes by the number of ports, which even a bare topology has. */
public final class Cages {
    /** With the aggregation node's port or without. */
    private static final Set<Integer> QUANTUM_2 = Set.of(64, 65),
            QUANTUM_SPLIT = Set.of(80, 81),
            QUANTUM_2_SPLIT = Set.of(128, 129);
    /** A Q3400's chip. Its ports above 144 are for management, or lead to its other chips. */
    private static final Set<Integer> QUANTUM_3 = Set.of(144, 145, 146, 147, 148, 149);

    private Cages() {}

    /** The cage of a port, if each of the switch's cages holds two ports and one module. */
    public static OptionalInt twinCage(Node node, int port) {
        int perCage = is(node, QUANTUM_2) || is(node, QUANTUM_3) ? 2 : is(node, QUANTUM_2_SPLIT) ? 4 : 0;
        int cages = is(node, QUANTUM_3) ? 72 : 32;
        return port < 1 || port > cages * perCage ? OptionalInt.empty() : OptionalInt.of((port - 1) / perCage + 1);
    }

    /** On a switch in split mode, the number that shares four lanes with a port: 2n - 1 and 2n belong together. */
    public static OptionalInt otherHalf(Node node, int port) {
        return is(node, QUANTUM_SPLIT) || is(node, QUANTUM_2_SPLIT)
                ? OptionalInt.of(port % 2 == 1 ? port + 1 : port - 1)
                : OptionalInt.empty();
    }

    /** What the front panel says at a port, such as 17/2. Empty where that is the port's number, or is not known. */
    public static Optional<String> label(Node node, int port) {
        boolean isSplit = otherHalf(node, port).isPresent();
        int whole = isSplit ? (port + 1) / 2 : port;
        String split = isSplit ? "/" + (2 - port % 2) : "";
        OptionalInt cage = twinCage(node, port);
        if (cage.isPresent()) {
            return Optional.of(cage.getAsInt() + "/" + (2 - whole % 2) + split);
        }
        return is(node, QUANTUM_SPLIT) && port >= 1 && port <= 80 ? Optional.of(whole + split) : Optional.empty();
    }

    private static boolean is(Node node, Set<Integer> portCounts) {
        long vendor = node.info().get(NodeInfo.VENDOR_ID);
        return node.isSwitch()
                && (vendor == NvidiaModels.VENDOR || vendor == 0)
                && portCounts.contains(node.portCount());
    }
}
