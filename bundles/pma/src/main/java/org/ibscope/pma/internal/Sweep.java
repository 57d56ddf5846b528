package org.ibscope.pma.internal;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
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
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/** One reading of many ports. */
final class Sweep {
    /** On a fabric that loses packets, how many passes in a row may bring nothing before the rest is given up. */
    private static final int PATIENCE = 3;

    /** Enough to keep the window full. Queueing a whole fabric's requests would only have the collector copy them about. */
    private static final int QUEUED = 3000;

    /** Below this many ports, asking for their sum saves too little. */
    private static final int WORTH_A_SUM = 4;

    /** How long each question may take. */
    enum Tries {
        ALL,
        TWO,
        ONE,
        ONE_BRIEF
    }

    private final Batch batch;
    private final Tries tries;
    private final Set<Counter> wanted;
    private final Map<Address, KnownAgent> agents;
    private final BiConsumer<PmPort, CounterValues> read;
    private final Map<PmPort, MadException> failures = new LinkedHashMap<>();
    private Iterator<List<PmPort>> waiting = Collections.emptyIterator();
    /** When the answer came that is being handled. */
    private long answered;

    private int queued;
    private boolean lossSeen;
    private Runnable afterEachReply = () -> {};

    /** @param agents what earlier sweeps have learnt; this one adds to it */
    Sweep(
            Batch batch,
            Set<Counter> wanted,
            Map<Address, KnownAgent> agents,
            Tries tries,
            BiConsumer<PmPort, CounterValues> read) {
        this.batch = batch;
        this.tries = tries;
        this.wanted = wanted;
        this.agents = agents;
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

    /** The same, which gives up at a time of System.nanoTime. The ports that it has not come to are in neither result. */
    Map<PmPort, MadException> runUntil(Collection<PmPort> ports, long deadline) {
        afterEachReply = () -> {
            if (System.nanoTime() - deadline > 0) {
                throw new OutOfTime();
            }
        };
        try {
            return run(ports);
        } catch (OutOfTime e) {
            return failures;
        }
    }

    private static final class OutOfTime extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private void pass(Collection<PmPort> ports) {
        waiting = ports.stream()
                .collect(Collectors.groupingBy(PmPort::agent, LinkedHashMap::new, Collectors.toList()))
                .values()
                .iterator();
        feed();
        batch.drain();
    }

    private void feed() {
        while (queued < QUEUED && waiting.hasNext()) {
            start(waiting.next());
        }
    }

    private void start(List<PmPort> ports) {
        Address address = ports.get(0).agent();
        KnownAgent known = agents.get(address);
        if (known == null) {
            ask(ports, Request.get(address, ClassPortInfo.LAYOUT, 0), info -> {
                agents.put(address, new KnownAgent(info, wanted, agents.size()));
                start(ports);
            });
        } else if (known.sums && ports.size() >= WORTH_A_SUM) {
            // Only a short cut, so one try.
            submit(
                    CounterGroup.BASIC.read(address, PortCounters.ALL_PORTS).tries(1),
                    reply -> readPorts(ports, known, reply.ok() ? reply.data() : null));
        } else {
            readPorts(ports, known, null);
        }
    }

    private void readPorts(List<PmPort> ports, KnownAgent agent, @Nullable Data<PortCounters> sum) {
        agent.summed(sum, answered);
        ports.forEach(port -> readPort(port, agent));
    }

    private void readPort(PmPort port, KnownAgent agent) {
        if (agent.wide.isEmpty()) {
            readNarrow(port, agent, values -> read.accept(port, values));
            return;
        }
        ask(List.of(port), CounterGroup.EXTENDED.read(port.agent(), port.number()), data -> {
            CounterValues plain = CounterValues.of(data, agent.wide, Counter::wide, answered);
            CounterValues wide = agent.keepsCasts ? plain.withCasts(data) : plain;
            if (agent.narrow.isEmpty()) {
                read.accept(port, wide);
            } else {
                readNarrow(port, agent, narrow -> read.accept(port, wide.and(narrow)));
            }
        });
    }

    private void readNarrow(PmPort port, KnownAgent agent, Consumer<CounterValues> then) {
        CounterValues known = agent.stillHolds(port.number());
        if (known != null) {
            then.accept(known);
            return;
        }
        ask(List.of(port), CounterGroup.BASIC.read(port.agent(), port.number()), data -> {
            CounterValues values = CounterValues.of(data, agent.narrow, Counter::narrow, answered);
            agent.remember(port.number(), values);
            then.accept(values);
        });
    }

    private <T> void ask(List<PmPort> atStake, Request<T> request, Consumer<Data<T>> then) {
        submit(request, reply -> {
            MadException failure = reply.failure();
            if (failure != null) {
                atStake.forEach(port -> failures.put(port, failure));
            } else {
                lossSeen |= reply.timeouts() > 0;
                then.accept(reply.data());
            }
        });
    }

    private <T> void submit(Request<T> request, Consumer<Reply<T>> handler) {
        queued++;
        Request<T> limited = switch (tries) {
            case ALL -> request;
            case TWO -> request.tries(Math.min(2, request.tries()));
            case ONE -> request.tries(1);
            case ONE_BRIEF -> request.tries(1).briefly();
        };
        batch.submit(limited, reply -> {
            answered = reply.nanos();
            queued--;
            handler.accept(reply);
            afterEachReply.run();
            feed();
        });
    }
}
