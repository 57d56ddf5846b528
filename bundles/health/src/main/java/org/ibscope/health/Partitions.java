package org.ibscope.health;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;

/** The P_Keys of hosts' ports, and of the switch ports that they hang on. They are labels, not secrets. */
public record Partitions(Map<PortId, Set<Integer>> byPort) {
    /** The name of the collector that reads them. */
    public static final String COLLECTOR = "partitions";

    public static final int DEFAULT = 0x7fff;

    /** The bit of a key that makes its port a full member. */
    public static final int FULL = 0x8000;

    public static boolean isFull(int key) {
        return (key & FULL) != 0;
    }

    /** A partition's number as partitions.conf has it. */
    public static String name(int number) {
        return "0x%04x".formatted(number);
    }

    /** The ports of hosts and routers. One with planes is there once. */
    public static List<Port> hostPorts(Fabric fabric) {
        Planes planes = Planes.of(fabric);
        return fabric.nodes().stream()
                .filter(node -> !node.isSwitch() && !node.isBuiltIn())
                .flatMap(node -> node.ports().stream())
                .filter(port -> !planes.isLaterPlane(port))
                .toList();
    }

    /** Those of them whose tables were read. */
    public List<Port> members(Fabric fabric) {
        return hostPorts(fabric).stream()
                .filter(port -> byPort.containsKey(port.id()))
                .toList();
    }

    /** Empty if its table was not read, too. */
    public Set<Integer> keys(Port port) {
        return byPort.getOrDefault(port.id(), Set.of());
    }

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
