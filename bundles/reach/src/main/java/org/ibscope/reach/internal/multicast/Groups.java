package org.ibscope.reach.internal.multicast;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;

/**
 * The multicast groups that the subnet administrator showed.
 *
 * @param failure why it showed none; empty if it answered
 */
public record Groups(List<Group> all, String failure) {
    /** The name of the collector that reads them. */
    public static final String COLLECTOR = "multicast groups";

    public static final String HIDDEN_ADVICE =
            "Run this on a member of that partition, or add this host to it as a limited member.";

    public static final String SILENT_ADVICE =
            "See whether saquery -g gets an answer. A hardened subnet manager needs its key, as sa_key in ibdiag.conf.";

    /** The broadcast groups, by their partitions. */
    public Map<Integer, Group> broadcasts() {
        return all.stream()
                .filter(Group::isBroadcast)
                .collect(Collectors.toMap(Group::partition, group -> group, (first, other) -> first, TreeMap::new));
    }

    /** The partitions whose groups would have been shown. OpenSM shows only those of the asking port, even with the SM_Key. */
    public Set<Integer> visible(Snapshot snapshot) {
        Set<Integer> visible = new TreeSet<>();
        if (failure.isEmpty()) {
            Set<Integer> own = Optional.ofNullable(snapshot.fabric().origin())
                    .flatMap(origin -> keys(origin, snapshot))
                    .orElse(Set.of(Partitions.DEFAULT));
            visible.addAll(
                    allowsBothKeys(snapshot)
                            ? own.stream()
                                    .filter(key -> !Partitions.isFull(key))
                                    .toList()
                            : Partitions.numbers(own));
            all.forEach(group -> visible.add(group.partition()));
        }
        return visible;
    }

    /**
     * Whether some port is both a full and a limited member of one partition. That takes OpenSM's allow_both_pkeys, with which it
     * shows a group, and lets a port join it, only by the limited key.
     */
    public static boolean allowsBothKeys(Snapshot snapshot) {
        return snapshot.get(Partitions.class).stream()
                .flatMap(partitions -> partitions.byPort().values().stream())
                .anyMatch(keys -> Partitions.numbers(keys).size() < keys.size());
    }

    /** A port's P_Keys, if they were read. The port may be one whose planes are merged. */
    public static Optional<Set<Integer>> keys(Port port, Snapshot snapshot) {
        return snapshot.get(Partitions.class)
                .flatMap(partitions -> Planes.of(snapshot.fabric()).planes(port.id()).stream()
                        .flatMap(plane -> Stream.ofNullable(partitions.byPort().get(plane.id())))
                        .findFirst());
    }
}
