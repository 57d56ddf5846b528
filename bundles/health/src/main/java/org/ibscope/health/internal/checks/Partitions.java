package org.ibscope.health.internal.checks;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;

/** The P_Keys of hosts' ports, and of the switch ports that they hang on. They are labels, not secrets. */
record Partitions(Map<PortId, Set<Integer>> byPort) {
    static final int DEFAULT = 0x7fff;

    /** The partitions that keys stand for. A key's top bit only says whether it is a full member. */
    static Set<Integer> numbers(Collection<Integer> keys) {
        return keys.stream().map(key -> key & DEFAULT).collect(Collectors.toCollection(TreeSet::new));
    }
}
