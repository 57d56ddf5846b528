package org.ibscope.discovery.collect;

import java.util.Optional;
import org.ibscope.discovery.ScanListener;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;

/** A collector of general MADs that can begin while the scan of a single run is under way. */
public interface EarlyReader {
    /** What it reads meanwhile. It is told of each node on the scan's thread, so it must only take note. */
    interface HeadStart extends ScanListener {
        /** Ends the reading, and adds what it has to the snapshot that {@code collect} will be given. */
        Snapshot end(Snapshot scanned);

        /** Ends it without waiting. */
        void cancel();
    }

    /** Empty if this run has no use for it. */
    Optional<HeadStart> begin(Snapshot prepared, Collector.Context context);
}
