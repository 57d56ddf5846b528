package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import org.ibscope.mad.Guid;

/** What listeners have asked one watch to look at. However many ask, it holds each switch once, and one wish for a scan. */
final class Hints {
    /** The least time between two scans that only hints have asked for. */
    static final Duration SCAN_GAP = Duration.ofSeconds(5);

    private final Set<Guid> switches = new LinkedHashSet<>();
    private boolean isScanWanted;
    private long nextScan = Long.MIN_VALUE;

    synchronized void lookAt(Guid node) {
        switches.add(node);
        notifyAll();
    }

    synchronized void wantScan() {
        isScanWanted = true;
    }

    synchronized boolean wantsScan() {
        return isScanWanted;
    }

    synchronized void awaitSwitches() throws InterruptedException {
        while (switches.isEmpty()) {
            wait();
        }
    }

    synchronized Set<Guid> takeSwitches() {
        Set<Guid> taken = Set.copyOf(switches);
        switches.clear();
        return taken;
    }

    /** Whether a scan is wanted and its time has come. The wish then counts as met. */
    synchronized boolean takeScan(long now) {
        if (!isScanWanted || now < nextScan) {
            return false;
        }
        isScanWanted = false;
        nextScan = now + SCAN_GAP.toNanos();
        return true;
    }
}
