package org.ibscope.discovery.internal.chassis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;

/** Voltaire's directors. Their chips share no system GUID, so a chip's place follows from the backplane's wiring. */
final class Voltaire {
    private static final int VENDOR = 0x8f1;
    private static final Set<Integer> ROUTERS = Set.of(0x5a00, 0x5a01);
    private static final Set<Integer> LINES_24 = Set.of(0x5a09, 0x5a34, 0x5a42);
    private static final int LINE_8 = 0x5a0d, LINE_2024 = 0x5a38, LINE_4018 = 0x5a5b, SPINE_DOUBLE = 0x5a5d;

    /**
     * A kind of spine board.
     *
     * @param portsPerLine how many of its ports go to each line board
     * @param lineChips how many chips those ports are shared among
     * @param spineSlot the spine board behind a line chip's port
     * @param spineChip which of that board's chips
     */
    private record Backplane(
            String model, int portsPerLine, int lineChips, IntUnaryOperator spineSlot, IntUnaryOperator spineChip) {}

    private static final Map<Integer, Backplane> SPINES = Map.of(
            0x5a0b,
            small("ISR9096"),
            0x5a33,
            small("ISR9096"),
            0x5a40,
            small("ISR2004"),
            0x5a08,
            large("ISR9288"),
            0x5a32,
            large("ISR9288"),
            0x5a37,
            large("ISR2012"),
            0x5a5c,
            new Backplane("ISR4700", 2, 1, port -> group(port, 2), port -> 1),
            SPINE_DOUBLE,
            new Backplane("ISR4700", 1, 1, port -> group(port, 2), port -> 1 + port % 2),
            0x5a60,
            new Backplane("ISR4200", 4, 1, port -> group(port > 6 ? port - 2 : port, 4), port -> 1));

    private Voltaire() {}

    private static Backplane small(String model) {
        return new Backplane(model, 6, 2, port -> group(port, 3), port -> 1);
    }

    private static Backplane large(String model) {
        return new Backplane(model, 2, 2, port -> group(port, 3), port -> 1 + (port - 1) % 3);
    }

    /** Which group of {@code size} a number falls in, both counted from 1. */
    private static int group(int number, int size) {
        return (number - 1) / size + 1;
    }

    static boolean made(Node node) {
        return node.info().get(NodeInfo.VENDOR_ID) == VENDOR;
    }

    private static int device(Node node) {
        return made(node) ? node.info().getInt(NodeInfo.DEVICE_ID) : 0;
    }

    private static boolean isLine(Node node) {
        return LINES_24.contains(device(node))
                || Set.of(LINE_8, LINE_2024, LINE_4018).contains(device(node));
    }

    /** Whether a port of a line or router chip goes to a spine over the backplane. */
    private static boolean facesSpine(Port port) {
        Port peer = port.peer();
        Node node = port.node();
        boolean inner =
                isLine(node) ? port.number() <= (device(node) == LINE_4018 ? 18 : 12) : ROUTERS.contains(device(node));
        return inner
                && peer != null
                && SPINES.containsKey(device(peer.node()))
                && (device(peer.node()) != SPINE_DOUBLE || peer.number() <= 18);
    }

    /** The far ends of a chip's backplane links. */
    static List<Port> backplanePeers(Node node) {
        return node.ports().stream()
                .map(Port::peer)
                .filter(peer -> peer != null && (facesSpine(peer) || facesSpine(requireNonNull(peer.peer()))))
                .toList();
    }

    /** Null for a chip that is in no director. */
    static @Nullable Slot slot(Node node) {
        List<Port> peers = made(node) ? backplanePeers(node) : List.of();
        Backplane own = SPINES.get(device(node));
        if (own != null) {
            return peers.stream()
                    .filter(peer -> isLine(peer.node()))
                    .findFirst()
                    .map(line -> new Slot(
                            own.model,
                            Slot.Role.SPINE,
                            own.spineSlot.applyAsInt(line.number()),
                            own.spineChip.applyAsInt(line.number())))
                    .orElse(null);
        }
        if (peers.isEmpty()) {
            return null;
        }
        Port spine = peers.get(0);
        Backplane board = requireNonNull(SPINES.get(device(spine.node())));
        int number = group(spine.number(), board.portsPerLine);
        int within = (spine.number() - 1) % board.portsPerLine;
        if (isLine(node)) {
            return new Slot(board.model, Slot.Role.LINE, number, 1 + within * board.lineChips / board.portsPerLine);
        }
        // On the large directors only the order of the spine chips' GUIDs tells the router modules apart.
        int module = board.portsPerLine == 6
                ? 3 - within % 3
                : List.of(2, 3, 2, 1).get((int) (spine.node().guid().value() & 3));
        return new Slot(board.model, Slot.Role.ROUTER, number, module);
    }

    /** The number on the front panel, or 0 for a port that has none. */
    static int externalPort(Port port, Slot slot) {
        int device = device(port.node());
        int number = port.number();
        if (device == LINE_4018 || device == SPINE_DOUBLE) {
            return number <= 18
                    ? 0
                    : device == LINE_4018 ? number - 18 : group(number - 18, 3) + (slot.chip() == 1 ? 6 : 0);
        }
        if (!isLine(port.node()) || number < 13 || number > 24) {
            return 0;
        }
        if (device == LINE_2024) {
            return slot.chip() == 1 ? number : number - 12;
        }
        // Four triples of ports: the lower and upper row of the right half, backwards, then of the left half.
        int triple = (number - 13) / 3;
        int place = (number - 13) % 3;
        int column = (triple < 2 ? 6 - place : 1 + place) + 6 * (slot.chip() - 1) + 12 * (triple % 2);
        return device == LINE_8 ? group(column, 3) : column;
    }
}
