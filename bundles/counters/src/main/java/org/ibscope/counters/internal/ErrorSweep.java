package org.ibscope.counters.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibscope.discovery.ScanListener;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/** ibqueryerrors' reading of the fabric. All nodes are asked at once, and a node may be asked as soon as a scan meets it. */
final class ErrorSweep {
    /** What to read besides, or in place of, the error counters. */
    record Scope(boolean withTraffic, boolean trafficOnly, boolean details) {}

    final ErrorRules rules;
    final Scope scope;
    private final Map<Lid, Integer> levels;
    private final Runnable onAnswer;

    /** What was read during the scan, by the LID that was asked. */
    private final Map<Address, AgentReading> early = new HashMap<>();

    private boolean mayHaveGaps;

    ErrorSweep(ErrorRules rules, Scope scope, Map<Lid, Integer> levels, Runnable onAnswer) {
        this.rules = rules;
        this.scope = scope;
        this.levels = levels;
        this.onAnswer = onAnswer;
    }

    /** Only an enhanced port 0 has counters. */
    static int firstPort(@Nullable Data<SwitchInfo> info) {
        return info != null && info.get(SwitchInfo.ENHANCED_PORT0) != 0 ? 0 : 1;
    }

    Address address(Lid lid) {
        return Address.of(lid, levels.getOrDefault(lid, 0));
    }

    /** Reads the nodes that it looks at as a scan meets them. With {@code namesAll}, the scan spares no description. */
    ScanListener readingAhead(Predicate<Data<NodeInfo>> looksAt, boolean namesAll) {
        return new ScanListener() {
            private final Set<Lid> lids = new HashSet<>();
            private final Map<Guid, List<AgentReading>> byNode = new HashMap<>();

            @Override
            public void met(Sighting seen, Batch batch) {
                // Ranges of LIDs may overlap though their first ones differ.
                mayHaveGaps |= !seen.lid().isUnicast() || !lids.add(seen.lid()) || seen.lmc() > 0;
                if (looksAt.test(seen.node()) && seen.lid().isUnicast() && !early.containsKey(address(seen.lid()))) {
                    byNode.computeIfAbsent(new Guid(seen.node().get(NodeInfo.GUID)), unused -> new ArrayList<>(1))
                            .add(readAhead(seen, batch));
                }
            }

            /** An adapter with several ports is read again after the scan, and may have errors by then. */
            @Override
            public boolean needsName(Guid node) {
                List<AgentReading> readings = byNode.getOrDefault(node, List.of());
                return namesAll
                        || mayHaveGaps
                        || readings.size() > 1
                        || (readings.size() == 1 && !readings.get(0).counts.isEmpty());
            }
        };
    }

    /** Reads what the finished scan will most likely want of a node: all of a switch's ports, or an adapter's one. */
    private AgentReading readAhead(ScanListener.Sighting seen, Batch batch) {
        Address address = address(seen.lid());
        boolean isSwitch = seen.switchInfo() != null;
        int last = isSwitch ? seen.node().getInt(NodeInfo.NUM_PORTS) : seen.port();
        List<PmPort> ports = new ArrayList<>();
        for (int number = isSwitch ? firstPort(seen.switchInfo()) : last; number <= last; number++) {
            ports.add(new PmPort(address, number));
        }
        AgentReading reading = start(ports, batch);
        early.put(address, reading);
        return reading;
    }

    /** The reading of these ports of one node. It is whole once the batch has been drained. */
    AgentReading read(List<PmPort> ports, Batch batch) {
        AgentReading known = ports.isEmpty() ? null : early.remove(ports.get(0).agent());
        return known != null && known.ports.equals(ports) ? known : start(ports, batch);
    }

    private AgentReading start(List<PmPort> ports, Batch batch) {
        AgentReading reading = new AgentReading(ports);
        if (ports.isEmpty()) {
            return reading;
        }
        Address first = ports.get(0).agent();
        ask(
                batch,
                reading,
                Request.get(first, ClassPortInfo.LAYOUT, 0),
                cause -> ports.forEach(port -> reading.unread.put(port.number(), cause)),
                agent -> {
                    reading.agent = agent;
                    if (scope.trafficOnly || !reading.sums()) {
                        eachPort(batch, reading);
                    } else {
                        new PortRead(this, batch, reading, new PmPort(first, PortCounters.ALL_PORTS)).start();
                    }
                });
        return reading;
    }

    void eachPort(Batch batch, AgentReading reading) {
        for (PmPort port : reading.ports) {
            new PortRead(this, batch, reading, port).start();
        }
    }

    <T> void ask(
            Batch batch, AgentReading reading, Request<T> request, Consumer<String> failed, Consumer<Data<T>> then) {
        batch.submit(request, reply -> {
            onAnswer.run();
            MadException failure = reply.failure();
            if (failure == null) {
                then.accept(reply.data());
            } else {
                reading.failedQueries++;
                mayHaveGaps = true;
                failed.accept(String.valueOf(failure.getMessage()));
            }
        });
    }
}
