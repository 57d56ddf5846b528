package org.ibscope.counters.internal;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** Reads the counters of nodes as the scan meets them. Whatever it has not read by the scan's end is left to the usual reading. */
final class EarlyCounters implements EarlyReader.HeadStart {
    /** A smaller fabric would gain nothing, and a smaller lot would not fill the window. */
    private static final int LOT = 1500;

    /** {@code levels} is from the subnet administrator. */
    record Result(Map<Lid, Integer> levels, Map<PmPort, CounterValues> values) {}

    private final Performance performance;
    private final MadService mad;
    private final Collector.Context context;
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(job -> new Thread(job, "ibscope-early-counters"));
    private final Map<PmPort, CounterValues> values = new HashMap<>();
    private final Set<Lid> met = new HashSet<>();
    private List<Sighting> lot = new ArrayList<>();
    private int portsInLot;
    private @Nullable Map<Lid, Integer> levels;
    private volatile boolean hasStopped;

    EarlyCounters(Performance performance, MadService mad, Collector.Context context) {
        this.performance = performance;
        this.mad = mad;
        this.context = context;
    }

    @Override
    public void met(Sighting seen, Batch batch) {
        // A node within a switch need not keep counters.
        if (!seen.lid().isUnicast()
                || NvidiaModels.isAggregationNode(seen.node())
                || seen.node().get(NodeInfo.NODE_TYPE) == NodeType.ROUTER.code()
                || !met.add(seen.lid())) {
            return;
        }
        lot.add(seen);
        portsInLot += seen.switchInfo() == null ? 1 : seen.node().getInt(NodeInfo.NUM_PORTS);
        if (portsInLot >= LOT) {
            List<Sighting> full = lot;
            thread.execute(() -> read(full));
            lot = new ArrayList<>();
            portsInLot = 0;
        }
    }

    private void read(List<Sighting> nodes) {
        if (hasStopped) {
            return;
        }
        try {
            Map<Lid, Integer> known =
                    levels != null ? levels : CounterReader.serviceLevels(mad, context.session(), context::note);
            levels = known;
            List<PmPort> ports = nodes.stream()
                    .flatMap(seen -> {
                        Address agent = Address.of(seen.lid(), known.getOrDefault(seen.lid(), 0));
                        return (seen.switchInfo() == null
                                        ? IntStream.of(seen.port())
                                        : IntStream.rangeClosed(1, seen.node().getInt(NodeInfo.NUM_PORTS)))
                                .mapToObj(number -> new PmPort(agent, number));
                    })
                    .toList();
            // Silent agents would cost their timeouts in each lot, where the usual reading waits for all at once.
            performance.sweep(context.session(), ports, EnumSet.allOf(Counter.class), values::put, (port, failure) -> {
                if (failure.kind() != MadException.Kind.STATUS) {
                    hasStopped = true;
                }
            });
        } catch (IbException e) {
            hasStopped = true;
        }
    }

    @Override
    public void end() {
        hasStopped = true;
        try {
            thread.submit(() -> {}).get();
        } catch (InterruptedException | ExecutionException e) {
            throw MadException.interrupted();
        }
        if (levels != null) {
            context.keep(new Result(levels, values));
        }
    }

    @Override
    public void cancel() {
        thread.shutdownNow();
    }
}
