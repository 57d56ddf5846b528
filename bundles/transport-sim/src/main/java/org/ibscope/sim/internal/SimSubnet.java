package org.ibscope.sim.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ibscope.mad.Lid;
import org.jspecify.annotations.Nullable;

/** The ports that cables join, with their own LIDs and their own subnet manager. */
final class SimSubnet {
    private final SimFabric fabric;
    /** Where its manager runs unless the simulated host has a port in it. */
    private final SimPort first;

    private @Nullable SimPort[] byLid = new SimPort[0];
    private int top;

    SimSubnet(SimFabric fabric, SimPort first) {
        this.fabric = fabric;
        this.first = first;
    }

    SimPort manager() {
        return equals(fabric.local.subnet)
                ? fabric.local
                : fabric.localEndPorts().stream()
                        .filter(port -> equals(port.subnet))
                        .findFirst()
                        .orElse(first);
    }

    void forgetLids() {
        byLid = new SimPort[0];
        top = 0;
    }

    /** Gives a port the LIDs from one on, unless they are invalid or in use. */
    boolean claim(SimPort port, int base) {
        int end = base + (1 << port.lmc);
        if (base == 0
                || end > Lid.MAX_UNICAST + 1
                || base % (1 << port.lmc) != 0
                || IntStream.range(base, Math.min(end, byLid.length)).anyMatch(lid -> byLid[lid] != null)) {
            return false;
        }
        top = Math.max(top, end - 1);
        byLid = end > byLid.length ? Arrays.copyOf(byLid, Math.max(end, 2 * byLid.length)) : byLid;
        Arrays.fill(byLid, base, end, port);
        port.lid = base;
        return true;
    }

    /** Gives a port other LIDs. Returns false, and changes nothing, if they are invalid or in use. */
    boolean move(SimPort port, int base, int lmc) {
        int oldLmc = port.lmc;
        Arrays.asList(byLid).replaceAll(owner -> port.equals(owner) ? null : owner);
        port.lmc = lmc;
        if (claim(port, base)) {
            return true;
        }
        port.lmc = oldLmc;
        claim(port, port.lid);
        return false;
    }

    /** The port that owns a LID, or null. */
    @Nullable
    SimPort owner(int lid) {
        SimPort owner = fabric.managed && lid < byLid.length ? byLid[lid] : null;
        return owner == null || owner.isUp() ? owner : fabric.workingPlane(owner);
    }

    int topLid() {
        return fabric.managed ? top : 0;
    }
}
