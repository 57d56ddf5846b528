package org.ibscope.fabric.watch;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The watch that serve keeps. The service is there as long as the monitor bundle is, whether serve runs or not. */
@ProviderType
public interface Watch {
    /** Empty unless serve is running and has ended a sweep. */
    Optional<SweepResult> latest();

    /** Adds an event to the log and the page, and tells the listeners of it. It is dropped unless serve is running and has scanned. */
    void report(Event event);
}
