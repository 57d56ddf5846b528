package org.ibscope.monitor.internal.watch;

import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CounterReader;
import org.ibscope.mad.MadSession;

/** One scan, with what sweeps the fabric that it found. It owns its session. */
final class CurrentScan implements AutoCloseable {
    final MadSession session;
    final Snapshot snapshot;
    final CounterReader counters;
    final ChangeDetector lookout;
    final int linkedPorts;

    CurrentScan(MadSession session, Snapshot snapshot, CounterReader counters, ChangeDetector lookout) {
        this.session = session;
        this.snapshot = snapshot;
        this.counters = counters;
        this.lookout = lookout;
        linkedPorts = (int) snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(Port::hasLink)
                .count();
    }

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
