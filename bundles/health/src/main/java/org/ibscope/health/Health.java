package org.ibscope.health;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeNames;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs whichever collectors and checks are registered. Settings come from {@link CheckOptions}. A file or a check's id
 * in them that cannot be used is an InputException.
 */
@ProviderType
public interface Health {
    /** Refuses settings that are wrong whatever the fabric, so that this is known before a long scan. */
    void validate(Map<String, List<String>> settings);

    /** Reads what the checks need to know about a scanned fabric. */
    Snapshot collect(Fabric fabric, Map<String, List<String>> settings, Collector.Context context);

    /**
     * Reads a snapshot or any topology file.
     *
     * @param note is told of data in the file that no running bundle can read
     */
    Snapshot open(Path file, NodeNames names, Map<String, List<String>> settings, Consumer<String> note);

    /** Replaces a file whole or not at all. */
    void save(Snapshot snapshot, Path file);

    Report judge(Snapshot snapshot);
}
