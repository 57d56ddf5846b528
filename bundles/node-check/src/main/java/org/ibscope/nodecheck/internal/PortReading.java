package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/**
 * What was read of one Active port. Every MAD goes to the port itself.
 *
 * @param rate null if it is not known
 * @param unread what should have answered and did not
 * @param hostPorts how many Active ports the checks expect of the whole host, or 0
 */
record PortReading(
        @Nullable LinkRate rate,
        Map<Counter, Long> errors,
        Map<String, List<Finding>> findings,
        List<String> unread,
        int hostPorts) {
    static final Set<Counter> ERRORS = Collections.unmodifiableSet(EnumSet.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_RECOVERIES,
            Counter.LINK_DOWNED,
            Counter.RCV_ERRORS,
            Counter.LINK_INTEGRITY_ERRORS,
            Counter.BUFFER_OVERRUNS));

    private record Context(MadSession session) implements Collector.Context {
        @Override
        public void note(String message) {}

        @Override
        public void progress(Supplier<String> status) {}
    }

    static PortReading take(MadSession session, Performance performance, Snapshot prepared, List<AdapterCheck> checks) {
        LocalPort port = session.localPort();
        Map<Counter, Long> errors = new EnumMap<>(Counter.class);
        Map<String, List<Finding>> findings = new TreeMap<>();
        List<String> unread = new ArrayList<>();
        performance.sweep(
                session,
                List.of(new PmPort(Address.of(port.lid()), port.number())),
                ERRORS,
                (any, values) -> ERRORS.forEach(counter ->
                        values.get(counter).ifPresent(value -> errors.put(counter, value & Long.MAX_VALUE))),
                (any, failure) -> unread.add("its counters could not be read (" + failure.getMessage() + ")"));
        LinkRate rate = port.rate();
        int hostPorts = 0;
        try {
            Snapshot snapshot = prepared.withFabric(adapter(session, port));
            rate = rate != null
                    ? rate
                    : requireNonNull(snapshot.fabric().origin()).rate();
            for (AdapterCheck check : checks) {
                AdapterCheck.Result result = check.check(snapshot, new Context(session));
                findings.putAll(result.findings());
                hostPorts = Math.max(hostPorts, result.hostPorts());
                result.gaps().forEach(gap -> unread.add(gap.problem()));
            }
        } catch (MadException e) {
            MadException.rethrowIfCancelled(e);
            unread.add(String.valueOf(e.getMessage()));
        }
        return new PortReading(rate, errors, findings, unread, hostPorts);
    }

    private static Fabric adapter(MadSession session, LocalPort port) {
        Address self = Address.of(Route.LOCAL);
        Data<NodeInfo> info = session.get(self, NodeInfo.LAYOUT, 0);
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(info)
                .description(session.get(self, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT))
                .port(port.number())
                .info(session.get(self, PortInfo.LAYOUT, port.number()));
        return fabric.origin(new PortId(new Guid(info.get(NodeInfo.GUID)), port.number()))
                .build();
    }
}
