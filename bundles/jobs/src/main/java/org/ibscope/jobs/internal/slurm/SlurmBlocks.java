package org.ibscope.jobs.internal.slurm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.HostsBySwitch;
import org.ibscope.fabric.names.SwitchNames;
import org.ibscope.mad.NodeType;

/** Slurm's blocks: hosts that share a set of leaves are one. */
final class SlurmBlocks {
    private final Map<String, Set<String>> byName;

    SlurmBlocks(Fabric fabric, HostsBySwitch hosts) {
        byName = hosts.groups().byName(new SwitchNames(fabric.nodes(NodeType.SWITCH))::of);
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
