package org.ibscope.jobs.internal.slurm;

import java.io.PrintWriter;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.HostsBySwitch;
import org.ibscope.mad.Guid;

/** Writes a fabric as Slurm's topology files. */
final class SlurmFiles {
    private final Fabric fabric;
    private final HostsBySwitch hosts;
    private final Consumer<String> warn;

    /** As for {@link HostsBySwitch}. */
    SlurmFiles(Fabric scanned, Set<String> rails, Map<Guid, String> chosen, Consumer<String> warn) {
        this.warn = warn;
        fabric = Planes.of(scanned).merged();
        hosts = new HostsBySwitch(fabric, rails, chosen, warn);
    }

    /** As topology.conf for topology/tree. */
    void tree(PrintWriter out) {
        heading("For Slurm's topology/tree plugin", out);

        new SlurmTree(fabric, hosts.forTree())
                .entries()
                .forEach(entry -> out.print("SwitchName=" + entry.name() + (entry.leaf() ? " Nodes=" : " Switches=")
                        + HostList.compress(entry.children()) + "\n"));
    }

    /** As topology.conf for topology/block. */
    void blocks(PrintWriter out) {
        heading("For Slurm's topology/block plugin", out);
        SlurmBlocks blocks = new SlurmBlocks(fabric, hosts);
        blocks.byName()
                .forEach((name, members) ->
                        out.print("BlockName=" + name + " Nodes=" + HostList.compress(members) + "\n"));
        blocks.advice().ifPresent(warn);
        out.print("BlockSizes=" + blocks.size() + "\n");
    }

    /** As topology.yaml. No name needs escaping, but the quotes keep one such as 007 or no a string. */
    void yaml(PrintWriter out) {
        heading("For Slurm's topology/tree plugin", out);

        out.print("---\n- topology: infiniband\n  cluster_default: true\n  tree:\n    switches:\n");
        new SlurmTree(fabric, hosts.forTree())
                .entries()
                .forEach(entry -> out.printf(
                        "      - switch: \"%s\"\n        %s: \"%s\"\n",
                        entry.name(), entry.leaf() ? "nodes" : "children", HostList.compress(entry.children())));
        SlurmBlocks blocks = new SlurmBlocks(fabric, hosts);
        out.print("- topology: infiniband-blocks\n  cluster_default: false\n  block:\n    block_sizes:\n      - "
                + blocks.size() + "\n    blocks:\n");
        blocks.byName()
                .forEach((name, members) ->
                        out.printf("      - block: \"%s\"\n        nodes: \"%s\"\n", name, HostList.compress(members)));
    }

    private void heading(String use, PrintWriter out) {
        out.print("# " + use + ", written by ibscope.\n");
        if (!fabric.complete()) {
            out.print("# Incomplete: part of the fabric could not be read.\n");
        }
    }
}
