package org.ibscope.pma.internal;

import java.util.Collection;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.osgi.service.component.annotations.Component;

@Component
public final class PerformanceClient implements Performance {
    @Override
    public void sweep(
            MadSession session,
            Collection<PmPort> ports,
            Set<Counter> counters,
            BiConsumer<PmPort, CounterValues> read,
            BiConsumer<PmPort, MadException> failed) {
        try (Batch batch = session.batch()) {
            new Sweep(batch, counters, read).run(ports).forEach(failed);
        }
    }
}
