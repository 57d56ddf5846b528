package org.ibscope.jobs.internal.slurm;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.NodeType;

/** Slurm's blocks: hosts that share a set of leaves are one. */
final class SlurmBlocks {
    private final Map<String, Set<String>> byName = new TreeMap<>(HostList.ORDER);

    SlurmBlocks(Fabric fabric, HostsBySwitch hosts) {
        Map<String, Set<Node>> leavesOfHost = new TreeMap<>(HostList.ORDER);
        fabric.nodes(NodeType.SWITCH)
                .forEach(leaf -> hosts.on(leaf)
                        .forEach(host -> leavesOfHost
                                .computeIfAbsent(host, unused -> new HashSet<>())
                                .add(leaf)));
        Map<Set<Node>, Set<String>> groups = new LinkedHashMap<>();
        leavesOfHost.forEach((host, leaves) ->
                groups.computeIfAbsent(leaves, unused -> new HashSet<>()).add(host));
        Map<Set<Node>, Set<String>> blocks = new LinkedHashMap<>();
        groups.forEach((leaves, members) -> {
            // A host that lacks an adapter stays with its neighbours.
            List<Set<Node>> fuller = groups.entrySet().stream()
                    .filter(other -> other.getValue().size() > members.size()
                            && other.getKey().containsAll(leaves))
                    .map(Map.Entry::getKey)
                    .toList();
            List<Set<Node>> fullest = fuller.stream()
                    .filter(one -> fuller.stream().allMatch(one::containsAll))
                    .toList();
            blocks.computeIfAbsent(fullest.isEmpty() ? leaves : fullest.get(0), unused -> new HashSet<>())
                    .addAll(members);
        });
        SwitchNames switches = new SwitchNames(fabric.nodes(NodeType.SWITCH));
        SwitchNames taken = new SwitchNames(List.of());
        blocks.forEach((leaves, members) -> byName.put(
                taken.claim(
                        leaves.stream().map(switches::of).min(HostList.ORDER).orElseThrow()),
                members));
    }

    /** Each has the name of its first leaf. */
    Map<String, Set<String>> byName() {
        return byName;
    }

    /** The size that Slurm plans with. It refuses to start if a block is smaller. */
    int size() {
        return byName.values().stream().mapToInt(Set::size).min().orElseThrow();
    }

    /** What to tell the user if a few small blocks hold that size down. */
    Optional<String> advice() {
        int largest = byName.values().stream().mapToInt(Set::size).max().orElseThrow();
        List<String> few = byName.values().stream()
                .filter(members -> 2 * members.size() < largest)
                .flatMap(Set::stream)
                .toList();
        return few.isEmpty()
                ? Optional.empty()
                : Optional.of("the block size is " + size() + ", that of the smallest block, though the largest has "
                        + largest + " hosts. If Slurm does not run jobs on " + HostList.compress(few)
                        + ", leave those out with --nodes");
    }
}
