package org.ibscope.pma.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmAgent;
import org.ibscope.pma.PmPort;
import org.osgi.service.component.annotations.Component;

@Component
public final class PerformanceClient implements Performance {
    @Override
    public Sweeper sweeper(MadSession session, Collection<PmPort> ports, Set<Counter> counters) {
        Map<Address, KnownAgent> agents = new HashMap<>();
        return (read, failed) -> {
            try (Batch batch = session.batch()) {
                new Sweep(batch, counters, agents, Sweep.Tries.ALL, read)
                        .run(ports)
                        .forEach(failed);
            }
        };
    }

    @Override
    public Sweeper failFastSweeper(MadSession session, Collection<PmPort> ports, Set<Counter> counters) {
        return new FailFastSweeper(session, ports, counters);
    }

    @Override
    public <T> void reset(
            MadSession session,
            CounterGroup<T> group,
            Map<PmPort, Long> masks,
            BiConsumer<PmPort, MadException> failed) {
        try (Batch batch = session.batch()) {
            masks.forEach((port, mask) -> {
                if (mask != 0) {
                    new Reset<>(batch, group, port, mask, failed).send();
                }
            });
            batch.drain();
        }
    }

    @Override
    public PmAgent agent(MadSession session, Address address) {
        return new Agent(this, session, address);
    }
}
