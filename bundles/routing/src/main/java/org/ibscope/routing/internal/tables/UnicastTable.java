package org.ibscope.routing.internal.tables;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Port;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.jspecify.annotations.Nullable;

/** A switch's out port for each LID, as far as that is known. Only its reader changes it. */
public final class UnicastTable implements Forwarding.Table {
    /** In place of a port: the entry was not read. */
    public static final int UNKNOWN = -1;

    /** By entry, its set of ports. */
    private static final int[][] SETS = IntStream.rangeClosed(0, LinearForwardingTable.NO_PORT)
            .mapToObj(port -> port == LinearForwardingTable.NO_PORT ? new int[0] : new int[] {port})
            .toArray(int[][]::new);

    private final byte[] ports;
    private final BitSet unknown = new BitSet();

    /** A table with no route up to {@code top}, and none beyond. */
    public UnicastTable(int top) {
        ports = new byte[top + 1];
        Arrays.fill(ports, (byte) LinearForwardingTable.NO_PORT);
    }

    /** Empty unless the adaptive table was read for every LID up to {@code top}. */
    static Optional<UnicastTable> staticPortsOf(AdaptiveTable adaptive, int top) {
        UnicastTable table = new UnicastTable(top);
        for (int lid = 0; lid <= top; lid++) {
            int[] port = lid > adaptive.top() ? null : adaptive.staticPort(lid);
            if (port == null) {
                return Optional.empty();
            }
            table.set(lid, port.length == 0 ? LinearForwardingTable.NO_PORT : port[0]);
        }
        return Optional.of(table);
    }

    /** The highest LID that it has room for. */
    public int top() {
        return ports.length - 1;
    }

    /** A port's number, {@link LinearForwardingTable#NO_PORT} or {@link #UNKNOWN}. */
    public int port(int lid) {
        int port = lid < ports.length ? ports[lid] & 0xff : LinearForwardingTable.NO_PORT;
        return port == LinearForwardingTable.NO_PORT && unknown.get(lid) ? UNKNOWN : port;
    }

    @Override
    public int @Nullable [] ports(int lid, @Nullable Port owner) {
        return setOf(port(lid));
    }

    /** An entry as {@link Forwarding} gives it. */
    public static int @Nullable [] setOf(int entry) {
        return entry == UNKNOWN ? null : SETS[entry];
    }

    public boolean hasPort(int lid) {
        return port(lid) != UNKNOWN && port(lid) != LinearForwardingTable.NO_PORT;
    }

    public void set(int lid, int port) {
        ports[lid] = (byte) port;
    }

    /** Where LIDs in this range have no port, that shows nothing. Both ends count. */
    public void doubt(int first, int last) {
        if (first <= last) {
            unknown.set(first, last + 1);
        }
    }
}
