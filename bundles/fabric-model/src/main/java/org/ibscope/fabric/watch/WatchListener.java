package org.ibscope.fabric.watch;

import java.util.List;
import org.ibscope.fabric.check.Setting;
import org.osgi.annotation.versioning.ConsumerType;

/** Follows serve. Register it as a service. It is called on another thread, one call at a time, and holds up no sweep. */
@ConsumerType
public interface WatchListener {
    /** {@code --dry-run}. A listener that acts on findings has it among its options, and then only makes the events. */
    Setting DRY_RUN = Setting.flag(
            "dry-run",
            "Send no message, run no program, and drain and isolate nothing. Events say what would be done.");

    /** The options that it adds to serve. Each is a flag or takes one value, which {@link SweepResult#option} gives. */
    default List<Setting> options() {
        return List.of();
    }

    /**
     * Starts work of its own on a subnet that has been scanned, and returns at once what ends that work. serve runs that before it
     * exits. Both calls may overlap with the others.
     */
    default Runnable watching(WatchedSubnet subnet) {
        return () -> {};
    }

    /** It is called for each subnet. A listener that is still busy with one sweep when the next ends misses that one. */
    default void swept(SweepResult sweep) {}

    /** Oldest first. Up to 10,000 wait for a busy listener. It also hears of each change of a flapping link, which the log leaves out. */
    default void happened(List<Event> events) {}
}
