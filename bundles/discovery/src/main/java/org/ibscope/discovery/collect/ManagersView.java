package org.ibscope.discovery.collect;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.check.Snapshot;

/**
 * Marks a snapshot whose fabric is from the subnet manager's tables.
 *
 * @param unread the names of the collectors that did not run
 */
public record ManagersView(List<String> unread) {
    public static final String REASON =
            "it needs a direct reading, and --source sa gives only the subnet manager's view";

    /** For a check of something that a subnet manager's tables cannot hold. */
    public static Optional<String> hides(Snapshot snapshot) {
        return snapshot.get(ManagersView.class).map(any -> REASON);
    }
}
