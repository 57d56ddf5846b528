package org.ibscope.fabric.watch;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The watch that serve keeps. The service is there as long as the monitor bundle is, whether serve runs or not. */
@ProviderType
public interface Watch {
    /** The first of {@link #all}. */
    Optional<SweepResult> latest();

    /** The last sweep of each subnet, in the order of their names. Empty unless serve is running and has ended one. */
    List<SweepResult> all();

    /** Adds an event to the log and the page, and tells the listeners of it. It is dropped unless serve is running and has scanned. */
    void report(Event event);
}
