package org.ibscope.discovery.collect;

import java.util.Optional;
import org.ibscope.discovery.ScanListener;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;

/** A collector of general MADs that can do a part of its work along with the scan. */
public interface EarlyReader {
    /** What it reads meanwhile. It is told of each node on the scan's thread, so it must only take note. */
    interface HeadStart extends ScanListener {
        /** Ends the reading, and {@linkplain Collector.Context#keep keeps} what it has for {@code collect}. */
        void end();

        /** Ends it without waiting. */
        void cancel();
    }

    /** Before the scan of a single run. Empty if that has no use for it. */
    Optional<HeadStart> begin(Snapshot prepared, Collector.Context context);

    /** After each scan of serve, on the scan's thread: does what no sweep should wait for, and keeps the result. */
    void getReady(Fabric scanned, Collector.Context context);
}
