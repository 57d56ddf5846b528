package org.ibscope.health;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeNames;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs whichever collectors and checks are registered. A run begins with {@link #prepare}, and goes on from what that
 * returns.
 */
@ProviderType
public interface Health {
    /**
     * Reads the files that settings from {@link CheckOptions} name. It comes before the scan, so that no scan is spent on
     * bad input, and only once, since a file may be a pipe.
     *
     * @return a snapshot of no fabric yet
     * @throws InputException if a file or a check's id cannot be used
     */
    Snapshot prepare(Map<String, List<String>> settings);

    /**
     * Reads what the checks need to know about a scanned fabric.
     *
     * @param which is false for a collector whose data the caller brings itself
     */
    Snapshot collect(Snapshot prepared, Fabric fabric, Predicate<Collector> which, Collector.Context context);

    /** Whether what was collected shows faults that a cable's coming or going since the scan would explain too. */
    boolean doubtsScan(Snapshot collected);

    /**
     * Reads a snapshot or any topology file.
     *
     * @param note is told of data in the file that no running bundle can read
     */
    Snapshot open(Snapshot prepared, Path file, NodeNames names, Consumer<String> note);

    /** Replaces a file whole or not at all. */
    void save(Snapshot snapshot, Path file);

    Report judge(Snapshot snapshot);
}
