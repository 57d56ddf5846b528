package org.ibscope.health;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;

/** The P_Keys of hosts' ports, and of the switch ports that they hang on. They are labels, not secrets. */
public record Partitions(Map<PortId, Set<Integer>> byPort) {
    /** The name of the collector that reads them. */
    public static final String COLLECTOR = "partitions";

    public static final int DEFAULT = 0x7fff;

    /** The bit of a key that makes its port a full member. */
    public static final int FULL = 0x8000;

    /** The partitions that keys stand for. */
    public static Set<Integer> numbers(Collection<Integer> keys) {
        return keys.stream().map(key -> key & DEFAULT).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The partitions in which ports with these keys can talk: both are members, and at least one is a full member. */
    public static Set<Integer> usable(Set<Integer> one, Set<Integer> other) {
        return numbers(one.stream()
                .filter(key -> other.contains(key | FULL) || ((key & FULL) != 0 && other.contains(key & DEFAULT)))
                .toList());
    }
}
