package org.ibscope.discovery;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.mad.Guid;
import org.osgi.annotation.versioning.ConsumerType;

/** Adds a scheduler's files to {@code topology --format}. */
@ConsumerType
public interface TopologyFormats {
    /** In lower case. */
    List<String> names();

    /** The options that they add to the command. */
    default List<Setting> options() {
        return List.of();
    }

    /**
     * Prints one of them. It gets the whole fabric even under {@code --nodes}, since only that shows the tiers.
     *
     * @param rails the names of the adapters to go by; empty for all
     * @param hosts the only adapters to list, with their hosts' names; empty for all
     */
    void print(
            String name, Fabric fabric, Set<String> rails, Map<Guid, String> hosts, Settings options, Invocation call);
}
