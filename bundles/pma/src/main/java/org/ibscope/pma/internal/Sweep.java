package org.ibscope.pma.internal;

import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.PmPort;

/** One reading of many ports. */
final class Sweep {
    /** On a fabric that loses packets, how many passes in a row may bring nothing before the rest is given up. */
    private static final int PATIENCE = 3;

    private final Batch batch;
    private final Set<Counter> wanted;
    private final BiConsumer<PmPort, CounterValues> read;
    private final Map<Address, Plan> plans;
    private final Map<PmPort, MadException> failures = new LinkedHashMap<>();
    private boolean lossSeen;

    /** Which counters an agent is asked for in which attribute. */
    record Plan(Set<Counter> wide, Set<Counter> narrow, boolean casts) {}

    Sweep(Batch batch, Set<Counter> wanted, Map<Address, Plan> plans, BiConsumer<PmPort, CounterValues> read) {
        this.plans = plans;
        this.batch = batch;
        this.wanted = wanted;
        this.read = read;
    }

    /** Returns the ports that could not be read. */
    Map<PmPort, MadException> run(Collection<PmPort> ports) {
        pass(ports);
        for (int fruitless = 0; lossSeen && !failures.isEmpty() && fruitless < PATIENCE; ) {
            List<PmPort> left = List.copyOf(failures.keySet());
            failures.clear();
            pass(left);
            fruitless = failures.size() < left.size() ? 0 : fruitless + 1;
        }
        return failures;
    }

    private void pass(Collection<PmPort> ports) {
        ports.stream()
                .collect(Collectors.groupingBy(PmPort::agent, LinkedHashMap::new, Collectors.toList()))
                .forEach((agent, own) -> {
                    Plan known = plans.get(agent);
                    if (known != null) {
                        own.forEach(port -> readPort(port, known));
                    } else {
                        ask(own, Request.get(agent, ClassPortInfo.LAYOUT, 0), info -> {
                            Plan plan = plan(info);
                            plans.put(agent, plan);
                            own.forEach(port -> readPort(port, plan));
                        });
                    }
                });
        batch.drain();
    }

    private Plan plan(Data<ClassPortInfo> info) {
        Plan plan = new Plan(
                EnumSet.noneOf(Counter.class), EnumSet.noneOf(Counter.class), PmCapability.EXTENDED_CASTS.in(info));
        for (Counter counter : wanted) {
            if (counter.isKeptBy(info)) {
                (counter.isWideIn(info) ? plan.wide : plan.narrow).add(counter);
            }
        }
        return plan;
    }

    private void readPort(PmPort port, Plan plan) {
        Consumer<CounterValues> done = values -> read.accept(port, values);
        if (plan.wide.isEmpty()) {
            readNarrow(port, plan, done);
            return;
        }

        ask(List.of(port), CounterGroup.EXTENDED.read(port.agent(), port.number()), data -> {
            CounterValues plain = CounterValues.of(data, plan.wide, Counter::wide, System.nanoTime());
            CounterValues wide = plan.casts ? plain.withCasts(data) : plain;
            if (plan.narrow.isEmpty()) {
                done.accept(wide);
            } else {
                readNarrow(port, plan, narrow -> done.accept(wide.and(narrow)));
            }
        });
    }

    private void readNarrow(PmPort port, Plan plan, Consumer<CounterValues> then) {

        ask(
                List.of(port),
                CounterGroup.BASIC.read(port.agent(), port.number()),
                data -> then.accept(CounterValues.of(data, plan.narrow, Counter::narrow, System.nanoTime())));
    }

    private <T> void ask(List<PmPort> atStake, Request<T> request, Consumer<Data<T>> then) {
        batch.submit(request, reply -> {
            MadException failure = reply.failure();
            if (failure != null) {
                atStake.forEach(port -> failures.put(port, failure));
            } else {
                lossSeen |= reply.timeouts() > 0;
                then.accept(reply.data());
            }
        });
    }
}
