package org.ibscope.fabric.check;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Judges a snapshot, and does nothing else. Register it as a service. */
@ConsumerType
public interface Check {
    /** A stable name in lower case with dashes, such as {@code link-speed}. */
    String id();

    /** Why it cannot judge this snapshot. A check that lacks its input is skipped, never passed. */
    default Optional<String> reasonToSkip(Snapshot snapshot) {
        return Optional.empty();
    }

    /** Among findings of one severity, those of a check with a higher priority come first. A cause ranks above its effects. */
    default int priority() {
        return 0;
    }

    /** The worst first. */
    List<Finding> run(Snapshot snapshot);
}
