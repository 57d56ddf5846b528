package org.ibscope.fabric.check;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Gap;
import org.osgi.annotation.versioning.ConsumerType;

/** Adds to node-check, which judges one host without a scan. Register it as a service. It writes nothing. */
@ConsumerType
public interface AdapterCheck {
    /** The findings by the ids of their checks, and what should have been read and was not. {@code hostPorts} is how many Active ports the whole host should have, or 0. */
    record Result(Map<String, List<Finding>> findings, List<Gap> gaps, int hostPorts) {
        public Result(Map<String, List<Finding>> findings, List<Gap> gaps) {
            this(findings, gaps, 0);
        }
    }

    /** The ids of its checks, for {@code --skip}. */
    Set<String> ids();

    /** The options that it adds to node-check. */
    default List<Setting> options() {
        return List.of();
    }

    /** The limits that {@code --threshold} may change. */
    default List<Threshold> thresholds() {
        return List.of();
    }

    /** As {@link Collector#prepare}. It runs once. */
    default Snapshot prepare(Snapshot snapshot) {
        return snapshot;
    }

    /**
     * Judges one Active port. It is called for all ports at once, each on a thread of its own.
     *
     * @param snapshot its fabric is that adapter alone, and the port is the fabric's origin
     */
    Result check(Snapshot snapshot, Collector.Context context);
}
