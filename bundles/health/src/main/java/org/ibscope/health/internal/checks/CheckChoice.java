package org.ibscope.health.internal.checks;

import org.ibscope.fabric.check.Snapshot;

/** Which checks --only and --skip leave to run. */
public final class CheckChoice {
    private CheckChoice() {}

    public static boolean includes(Snapshot snapshot, String id) {
        return (snapshot.settings("only").isEmpty() || snapshot.settings("only").contains(id))
                && !snapshot.settings("skip").contains(id);
    }
}
