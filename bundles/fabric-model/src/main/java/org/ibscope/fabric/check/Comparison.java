package org.ibscope.fabric.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Tells what differs between two readings of a collector's data, and does nothing else. Register it as a service: diff lists
 * its changes, and serve makes an event of each.
 */
@ConsumerType
public interface Comparison {
    /** A stable name in lower case with dashes, such as {@code partitions}. */
    String id();

    /** The names of the collectors whose data it compares. */
    Set<String> needs();

    /** The options without which those collectors do not read the live fabric. diff gives them if the old side has the data. */
    default Map<String, List<String>> options() {
        return Map.of();
    }

    /** Empty if either side has none of its data. What one side could not read is no change, and is missing from the coverage. */
    Optional<Result> compare(Snapshot before, Snapshot after);

    /** The changes, and what was compared, named by the ports of the later fabric. */
    record Result(List<Change> changes, Coverage coverage) {}

    /**
     * One change as a person would count it, however many ports it is about.
     *
     * @param type the type of its event, such as {@code partition-changed}
     * @param isBad whether diff exits with 1 for it
     * @param details further members of its JSON in diff
     */
    record Change(String type, boolean isBad, String message, List<PortId> ports, Map<String, Object> details) {}
}
