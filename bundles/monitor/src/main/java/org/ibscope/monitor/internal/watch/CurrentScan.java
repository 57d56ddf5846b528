package org.ibscope.monitor.internal.watch;

import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.mad.MadSession;

/** One scan, with what notices that its fabric has changed. It owns its session. */
final class CurrentScan implements AutoCloseable {
    final MadSession session;

    /** Opens another, for work that may outlast this scan. */
    final Supplier<MadSession> sessions;

    final Fabric fabric;
    final ChangeDetector changes;
    final int linkedPorts;

    CurrentScan(MadSession session, Supplier<MadSession> sessions, Fabric fabric, ChangeDetector changes) {
        this.sessions = sessions;
        this.session = session;
        this.fabric = fabric;
        this.changes = changes;
        linkedPorts = (int) fabric.nodes().stream()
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
