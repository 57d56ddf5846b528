package org.ibscope.monitor.internal.watch;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.health.CounterReader;
import org.ibscope.health.Counters;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;
import org.ibscope.pma.Performance;

/** What the watch reads a fabric with. */
public record Source(
        MadService mad,
        Discovery discovery,
        Performance performance,
        Health health,
        SessionOptions options,
        NodeNames names,
        boolean probes,
        CheckSettings orders,
        Consumer<String> note) {
    private record Context(MadSession session, Consumer<String> notes) implements Collector.Context {
        @Override
        public void note(String message) {
            notes.accept(message);
        }

        @Override
        public void progress(Supplier<String> status) {}
    }

    /** @param wasCabled is shown the fabric, and gives the ports whose cables have gone down */
    CurrentScan scan(Function<Fabric, Set<PortId>> wasCabled) {
        MadSession session = mad.open(options);
        try {
            Fabric fabric = discovery.scan(session, probes, status -> {}).withNames(names);
            ChangeDetector lookout = new ChangeDetector(session, fabric, wasCabled.apply(fabric));
            Context context = new Context(session, note);
            return new CurrentScan(
                    session,

                    // The sweeps bring the counters.
                    health.collect(
                            orders.forScan(), fabric, each -> !each.name().equals(Counters.COLLECTOR), context),
                    new CounterReader(performance, mad, fabric, context),
                    lookout);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }
}
