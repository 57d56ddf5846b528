package org.ibscope.jobs.internal.slurm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.TopologyFormats;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Settings;
import org.ibscope.jobs.internal.Scheduler;
import org.ibscope.mad.Guid;
import org.osgi.service.component.annotations.Component;

/** Registers Slurm as a scheduler, and its files as formats of the command topology. */
@Component
public final class SlurmScheduler implements Scheduler, TopologyFormats {
    @Override
    public boolean isJobId(String text) {
        return Slurm.isJobId(text);
    }

    @Override
    public JobHosts find(String id, Invocation call) {
        return Slurm.in(call.environment()).find(id, call::warn);
    }

    @Override
    public List<String> outputFiles(String id, Invocation call) {
        return Slurm.in(call.environment()).outputFiles(id);
    }

    @Override
    public Optional<List<JobHosts>> running(Invocation call) {
        return Slurm.in(call.environment()).running();
    }

    @Override
    public List<String> names() {
        return List.of("slurm", "slurm-block", "slurm-yaml");
    }

    @Override
    public void print(
            String name, Fabric fabric, Set<String> rails, Map<Guid, String> hosts, Settings options, Invocation call) {
        SlurmFiles files = new SlurmFiles(fabric, rails, hosts, call::warn);
        switch (name) {
            case "slurm-block" -> files.blocks(call.out());
            case "slurm-yaml" -> files.yaml(call.out());
            default -> files.tree(call.out());
        }
    }
}
