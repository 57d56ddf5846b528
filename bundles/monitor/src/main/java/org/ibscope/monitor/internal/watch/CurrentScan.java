package org.ibscope.monitor.internal.watch;

import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.transport.LocalPort;

/**
 * One scan, with what was read along with it. It owns the session of the sweeps that follow.
 *
 * @param began as the watch's clock tells time, like {@code ended}
 */
record CurrentScan(
        MadSession session,
        LocalPort localPort,
        Fabric fabric,
        ChangeDetector changes,
        CollectorSchedule.Prepared readings,
        long began,
        long ended)
        implements AutoCloseable {
    /** Whether the scan found nothing but this host, because its own link is down. */
    static boolean isCutOff(Fabric fabric) {
        Port origin = fabric.origin();
        return origin != null && !origin.node().isSwitch() && origin.peer() == null;
    }

    @Override
    public void close() {
        session.close();
    }
}
