package org.ibscope.whiteboard;

import java.time.Duration;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Numbers;

/** The option that sets the time of every check and collector. */
public final class Deadline {
    public static final Setting OPTION = Setting.value(
                    "deadline",
                    "SECONDS",
                    "Stop a check after this many seconds, and a collector after this many without progress. The default is 30 for most.")
            .validatedBy(Deadline::parse);

    private static final int NODES_PER_DEADLINE = 4000;

    private Deadline() {}

    private static Duration parse(String text) {
        return Numbers.parseSeconds("--deadline", text);
    }

    /** For work that shows no progress and grows with the fabric, such as loading saved data: the plugin's own time grows too. */
    public static Duration forSizeOf(Snapshot snapshot, Duration own) {
        return in(snapshot, own.multipliedBy(1L + snapshot.fabric().nodes().size() / NODES_PER_DEADLINE));
    }

    /** What the user gave, or else the plugin's own. */
    public static Duration in(Snapshot snapshot, Duration own) {
        return OPTION.in(snapshot).map(Deadline::parse).orElse(own);
    }
}
