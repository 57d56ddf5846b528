package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.mad.transport.MadHeader;

/**
 * Answers performance management: every counter group, resets and sampling. Switches can sum their ports, and models of
 * HDR and later keep 64-bit error counters. A counter that is in two groups is one counter.
 */
final class PerformanceAgent {
    private PerformanceAgent() {}

    static byte[] answer(SimFabric fabric, SimRequest query) {
        boolean isSet = query.method() == MadHeader.SET;
        if (!isSet && query.method() != MadHeader.GET) {
            return query.refuse(MadHeader.BAD_METHOD);
        }
        if (query.isFor(PortSamplesControl.LAYOUT)) {
            return samplesControl(fabric, query);
        }
        if (query.isFor(ClassPortInfo.LAYOUT) || query.isFor(PortSamplesResult.LAYOUT)) {
            return isSet
                    ? query.refuse(MadHeader.BAD_ATTRIBUTE)
                    : query.answer(
                            query.isFor(ClassPortInfo.LAYOUT)
                                    ? capabilities(query)
                                    : query.node().sampler.result(fabric.now()));
        }
        if (query.isFor(CounterGroup.RS_FEC.layout())) {
            SimPort port = query.port(selected(query, CounterGroup.RS_FEC));
            if (port != null && PortInfoExtended.usesRsFec(PortAttributes.extended(port))) {
                return counters(fabric, query, CounterGroup.RS_FEC);
            }
            return counters(fabric, query, CounterGroup.EXTENDED_SPEEDS);
        }
        return CounterGroup.ALL.stream()
                .filter(group -> query.isFor(group.layout()))
                .findFirst()
                .map(group -> counters(fabric, query, group))
                .orElseGet(() -> query.refuse(MadHeader.BAD_ATTRIBUTE));
    }

    private static boolean hasWideErrors(SimRequest query) {
        return requireNonNull(query.arrival().supported.speed()).compareTo(LinkSpeed.HDR) >= 0;
    }

    private static Data<ClassPortInfo> capabilities(SimRequest query) {
        Data<ClassPortInfo> info = ClassPortInfo.LAYOUT
                .builder()
                .set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, 1)
                .set(ClassPortInfo.RESPONSE_TIME, 18)
                .build();
        info = PmCapability.RS_FEC.addTo(PmCapability.XMIT_WAIT.addTo(PmCapability.EXTENDED_CASTS.addTo(info)));
        info = query.node().isSwitch() ? PmCapability.ALL_PORT_SELECT.addTo(info) : info;
        return hasWideErrors(query) ? PmCapability.EXTENDED_ERRORS.addTo(info) : info;
    }

    private static byte[] samplesControl(SimFabric fabric, SimRequest query) {
        Data<PortSamplesControl> control = query.payload(PortSamplesControl.LAYOUT);
        SimPort port = query.port(control.getInt(PortSamplesControl.PORT_SELECT));
        if (port == null) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        if (query.method() == MadHeader.SET) {
            query.node().sampler.program(port, control, fabric.now());
        }
        return query.answer(query.node().sampler.control(port.number, fabric.now()));
    }

    private static <T> int selected(SimRequest query, CounterGroup<T> group) {
        return query.payload(group.layout()).getInt(group.portSelect());
    }

    private static <T> byte[] counters(SimFabric fabric, SimRequest query, CounterGroup<T> group) {
        int number = selected(query, group);
        List<SimPort> ports = number == PortCounters.ALL_PORTS && query.node().isSwitch()
                ? List.of(query.node().ports)
                : Stream.ofNullable(query.port(number)).toList();
        if (ports.isEmpty()) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        Data<T> asked = query.payload(group.layout());
        double now = fabric.now();
        // The 64-bit error counters are those past the first 16 bits of the mask.
        long kept = group.equals(CounterGroup.EXTENDED) && !hasWideErrors(query) ? 0xffff : -1;
        if (query.method() == MadHeader.SET) {
            group.counters(group.maskIn(asked) & kept)
                    .forEach(field -> ports.forEach(port -> port.counters.clear(field.name(), now)));
        }
        Data.Builder<T> data = asked.toBuilder();
        for (Field<T> field : group.counters(kept)) {
            data.set(
                    field,
                    ports.stream()
                            .mapToLong(port -> port.counters.get(field.name(), now))
                            .reduce(0, field::add));
        }
        return query.answer(data.build());
    }
}
