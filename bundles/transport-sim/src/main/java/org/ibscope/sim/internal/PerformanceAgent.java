package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.Predicate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.transport.MadHeader;

/** Answers performance management Gets. Devices of HDR and later also keep 64-bit error counters. */
final class PerformanceAgent {
    private PerformanceAgent() {}

    static byte[] answer(SimFabric fabric, Query query) {
        if (query.method() != MadHeader.GET) {
            return query.refuse(MadHeader.BAD_METHOD);
        }
        boolean wideErrors = requireNonNull(query.arrival().supported.speed()).compareTo(LinkSpeed.HDR) >= 0;
        if (query.isFor(ClassPortInfo.LAYOUT)) {
            Data<ClassPortInfo> info = ClassPortInfo.LAYOUT
                    .builder()
                    .set(ClassPortInfo.BASE_VERSION, 1)
                    .set(ClassPortInfo.CLASS_VERSION, 1)
                    .set(ClassPortInfo.RESPONSE_TIME, 18)
                    .build();
            info = PmCapability.XMIT_WAIT.addTo(PmCapability.EXTENDED_TRAFFIC.addTo(info));
            return query.answer(wideErrors ? PmCapability.EXTENDED_ERRORS.addTo(info) : info);
        }
        if (query.isFor(PortCounters.LAYOUT)) {
            return counters(
                    fabric, query, PortCounters.LAYOUT, PortCounters.PORT_SELECT, Counter::narrow, counter -> true);
        }
        if (query.isFor(PortCountersExtended.LAYOUT)) {
            return counters(
                    fabric,
                    query,
                    PortCountersExtended.LAYOUT,
                    PortCountersExtended.PORT_SELECT,
                    Counter::wide,
                    counter -> wideErrors || counter.isTraffic());
        }
        return query.refuse(MadHeader.BAD_ATTRIBUTE);
    }

    private static <T> byte[] counters(
            SimFabric fabric,
            Query query,
            Layout<T> layout,
            Field<T> select,
            Function<Counter, Field<T>> fieldOf,
            Predicate<Counter> kept) {
        int number = query.payload(layout).getInt(select);
        SimPort port = query.port(number);
        if (port == null) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        Data.Builder<T> data = layout.builder().set(select, number);
        double now = fabric.now();
        for (Counter counter : Counter.values()) {
            Field<T> field = fieldOf.apply(counter);
            long value = kept.test(counter) ? port.counters.get(counter, now) : 0;
            data.set(field, Long.compareUnsigned(value, field.max()) > 0 ? field.max() : value);
        }
        return query.answer(data.build());
    }
}
