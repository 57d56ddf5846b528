package org.ibscope.health;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.watch.SweepResult;
import org.osgi.annotation.versioning.ProviderType;

/** Runs whichever checks are registered. A run begins with {@link #prepare}; {@link Snapshots} takes it on from there. */
@ProviderType
public interface Health {
    /** Those of the checks and the collectors. */
    List<Setting> options();

    /** Those that the checks declare. */
    List<Threshold> thresholds();

    /**
     * Reads the files that settings from {@link CheckOptions} name. It comes before the scan, so that no scan is spent on
     * bad input.
     *
     * @param also collectors that are to run besides those that the checks need
     * @return a snapshot of no fabric yet
     * @throws InputException if a file, a value or a check's id cannot be used
     */
    Snapshot prepare(Settings settings, Needs also);

    /** The same for settings that name no client's file. */
    default Snapshot prepare(Map<String, List<String>> settings, Needs also) {
        return prepare(Settings.of(settings), also);
    }

    /** The collectors that the chosen checks need, and those that no check names. */
    Needs needs(Snapshot prepared);

    Report judge(Snapshot snapshot);

    /** The ids of the checks whose findings open at once in serve. */
    Set<String> openAtOnce();

    /** The ids of those whose findings close at once. */
    Set<String> closeAtOnce();

    /** Those of each check, by its id. */
    Map<String, CheckTraits> traits();

    /** Adds to one run's report what only the service beside it can see, such as a link that flaps. */
    Report withHeldFindings(Report own, SweepResult sweep);
}
