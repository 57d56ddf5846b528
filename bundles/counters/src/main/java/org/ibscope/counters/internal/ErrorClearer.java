package org.ibscope.counters.internal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;

/** ibqueryerrors -k and -K. A port that could not be read is not cleared, since what it counted would be lost unseen. */
record ErrorClearer(Performance performance, MadSession session, boolean errors, boolean traffic, boolean details) {
    void clear(List<NodeErrors> nodes, Consumer<String> warn) {
        Map<PmPort, Data<ClassPortInfo>> agents = new LinkedHashMap<>();
        for (NodeErrors node : nodes) {
            AgentReading reading = node.reading();
            Data<ClassPortInfo> agent = reading.agent;
            reading.ports.forEach(
                    port -> session.describe(port.agent(), node.node().description()));
            if (agent != null && reading.sums() && node.unread().isEmpty()) {
                agents.put(new PmPort(reading.ports.get(0).agent(), PortCounters.ALL_PORTS), agent);
            } else if (agent != null) {
                reading.ports.stream()
                        .filter(port -> !reading.unread.containsKey(port.number()))
                        .forEach(port -> agents.put(port, agent));
            }
        }
        BiConsumer<PmPort, MadException> failed = (port, failure) ->
                warn.accept("could not clear " + port.agent() + " port " + port.number() + ": " + failure.getMessage());
        reset(CounterGroup.BASIC, agents, agent -> chosen(agent).map(Counter::narrow), failed);
        reset(
                CounterGroup.EXTENDED,
                agents,
                agent -> Stream.concat(
                        chosen(agent).filter(counter -> counter.isWideIn(agent)).map(Counter::wide),
                        PortCountersExtended.CASTS.stream()
                                .filter(field -> traffic && PmCapability.EXTENDED_CASTS.in(agent))),
                failed);
        if (errors && details) {
            // Many agents lack these optional groups, and that is no failure.
            Stream.of(CounterGroup.XMIT_DISCARD_DETAILS, CounterGroup.RCV_ERROR_DETAILS)
                    .forEach(group -> resetWhole(group, agents, (port, failure) -> {
                        if (failure.kind() != MadException.Kind.STATUS) {
                            failed.accept(port, failure);
                        }
                    }));
        }
    }

    private Stream<Counter> chosen(Data<ClassPortInfo> agent) {
        return Arrays.stream(Counter.values())
                .filter(counter -> counter.isKeptBy(agent)
                        && (counter.isTraffic() ? traffic : errors && ErrorRules.JUDGED.contains(counter)));
    }

    private <T> void resetWhole(
            CounterGroup<T> group, Map<PmPort, Data<ClassPortInfo>> agents, BiConsumer<PmPort, MadException> failed) {
        reset(group, agents, agent -> group.counters(-1).stream(), failed);
    }

    private <T> void reset(
            CounterGroup<T> group,
            Map<PmPort, Data<ClassPortInfo>> agents,
            Function<Data<ClassPortInfo>, Stream<Field<T>>> fields,
            BiConsumer<PmPort, MadException> failed) {
        Map<PmPort, Long> masks = new LinkedHashMap<>();
        agents.forEach(
                (port, agent) -> masks.put(port, group.mask(fields.apply(agent).toList())));
        performance.reset(session, group, masks, failed);
    }
}
