package org.ibscope.fabric.watch;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.annotation.versioning.ProviderType;

/** What serve knew at the end of one sweep. Immutable. */
@ProviderType
public interface SweepResult {
    /** The fabric as last scanned, with each collector's latest reading. */
    Snapshot snapshot();

    /** The same in its parts, with their ages. Empty if the fabric could not be read. */
    default Optional<ServiceMemory> memory() {
        return Optional.empty();
    }

    /** The name of the subnet that was swept. Empty text until it has been scanned. */
    default String subnet() {
        return "";
    }

    /** That subnet's folder of state, which stays the same when its name changes. Empty until it has been scanned. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** The open findings and those of severity info, by the id of their check. */
    Map<String, List<Finding>> findings();

    /** The warnings and errors among them. */
    List<OpenFinding> open();

    /** What each check that ran has judged, by its id. */
    default Map<String, Coverage> coverage() {
        return Map.of();
    }

    /** The value that the user gave for one of the listeners' {@linkplain WatchListener#options options}. */
    Optional<String> option(String name);

    /** How many sweeps have ended, this one included. */
    long sweeps();

    /** How many scans have ended. The fabric changes only when this does. */
    long scans();

    Instant ended();
}
