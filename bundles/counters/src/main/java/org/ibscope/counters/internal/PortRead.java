package org.ibscope.counters.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.ibscope.mad.Batch;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/** ibqueryerrors' questions about one port, or about the sum of all. Each answer leads to the next. */
final class PortRead {
    private static final List<Counter> TRAFFIC =
            Arrays.stream(Counter.values()).filter(Counter::isTraffic).toList();

    private final ErrorSweep sweep;
    private final Batch batch;
    private final AgentReading reading;
    private final Data<ClassPortInfo> agent;
    private final PmPort port;
    private final List<Count> counts = new ArrayList<>();
    private @Nullable Data<PortCounters> narrow;
    private @Nullable Data<PortCountersExtended> wide;

    PortRead(ErrorSweep sweep, Batch batch, AgentReading reading, PmPort port) {
        this.sweep = sweep;
        this.batch = batch;
        this.reading = reading;
        this.agent = requireNonNull(reading.agent);
        this.port = port;
    }

    void start() {
        if (sweep.scope.trafficOnly()) {
            traffic();
        } else {
            load(Counter.SYMBOL_ERRORS, () -> errors(ErrorRules.JUDGED.iterator()));
        }
    }

    /** Reads the attribute in which the agent keeps a counter best, unless that has been read. */
    private void load(Counter counter, Runnable then) {
        if (counter.isWideIn(agent) ? wide != null : narrow != null) {
            then.run();
        } else if (counter.isWideIn(agent)) {
            ask(CounterGroup.EXTENDED, this::failed, data -> {
                wide = data;
                then.run();
            });
        } else {
            ask(CounterGroup.BASIC, this::failed, data -> {
                narrow = data;
                then.run();
            });
        }
    }

    private <T> void ask(CounterGroup<T> group, Consumer<String> failed, Consumer<Data<T>> then) {
        sweep.ask(batch, reading, group.read(port.agent(), port.number()), failed, then);
    }

    private Count count(Counter counter) {
        return counter.isWideIn(agent)
                ? Count.of(requireNonNull(wide), counter.wide(), true)
                : Count.of(requireNonNull(narrow), counter.narrow(), counter.isTraffic());
    }

    private void errors(Iterator<Counter> left) {
        while (left.hasNext()) {
            Counter counter = left.next();
            if (counter.isKeptBy(agent)
                    && sweep.rules.reports(counter, count(counter).value())) {
                counts.add(count(counter));
                if (sweep.scope.details() && (counter == Counter.RCV_ERRORS || counter == Counter.XMIT_DISCARDS)) {
                    CounterGroup<?> group = counter == Counter.RCV_ERRORS
                            ? CounterGroup.RCV_ERROR_DETAILS
                            : CounterGroup.XMIT_DISCARD_DETAILS;
                    details(group, () -> errors(left));
                    return;
                }
            }
        }
        if (sweep.scope.withTraffic() && !counts.isEmpty()) {
            traffic();
        } else {
            finish();
        }
    }

    /** These groups are optional, so the port counts as read without them. */
    private <T> void details(CounterGroup<T> group, Runnable then) {
        ask(group, cause -> then.run(), data -> {
            group.counters(-1).stream()
                    .filter(field -> data.get(field) != 0)
                    .forEach(field -> counts.add(Count.of(data, field, false)));
            then.run();
        });
    }

    private void traffic() {
        load(Counter.XMIT_DATA, () -> {
            for (Counter counter : TRAFFIC) {
                addTraffic(count(counter));
            }
            if (PmCapability.EXTENDED_CASTS.in(agent)) {
                for (Field<PortCountersExtended> field : PortCountersExtended.CASTS) {
                    addTraffic(Count.of(requireNonNull(wide), field, true));
                }
            }
            finish();
        });
    }

    private void addTraffic(Count count) {
        if (sweep.scope.trafficOnly() || count.value() != 0) {
            counts.add(count);
        }
    }

    private boolean isSum() {
        return port.number() == PortCounters.ALL_PORTS;
    }

    /** A sum with nothing to report saves asking about each port. */
    private void finish() {
        if (counts.isEmpty()) {
            reading.sumSufficed |= isSum();
            return;
        }
        reading.counts.put(port.number(), counts);
        if (isSum()) {
            sweep.eachPort(batch, reading);
        }
    }

    /** A sum that cannot be read says nothing about the ports. */
    private void failed(String cause) {
        if (isSum()) {
            sweep.eachPort(batch, reading);
        } else {
            reading.unread.put(port.number(), cause);
        }
    }
}
