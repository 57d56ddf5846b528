package org.ibscope.history.internal;

import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Where the history is kept. */
final class HistoryPlace {
    private HistoryPlace() {}

    /** Null if there is no state folder. */
    static @Nullable Path of(BundleContext context) {
        // SQLite's library is unpacked for each process. In the bundle's own folder, the launcher clears it away after
        // a kill.
        File own = context.getDataFile("");
        if (own != null && own.isDirectory()) {
            System.getProperties().putIfAbsent("org.sqlite.tmpdir", own.getPath());
        }
        String state = context.getProperty("ibscope.state");
        return state == null ? null : Path.of(state, HistoryFile.NAME);
    }
}
