package org.ibscope.pma.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;

/**
 * Sweeps that no dead or slow agent holds up. Each agent gets one short try. A few of those that fail then get full tries, and only
 * if one of these answers, so that the cause is loss or slowness, do the others get them too.
 */
final class FailFastSweeper implements Performance.Sweeper {
    /** How many agents that have failed get full tries in any case. */
    private static final int SAMPLE = 8;

    /** In sweeps: the longest that a silent agent is left alone, and how long a slow one is spared the short try. */
    private static final int LONGEST_REST = 8, SLOW_FOR = 16;

    /** What all full tries of one sweep may take, unless the user's timeout asks for more. */
    private static final long BUDGET_MILLIS = 4000;

    private final MadSession session;
    private final Collection<PmPort> ports;
    private final Set<Counter> counters;
    private final Map<Address, KnownAgent> agents = new HashMap<>();
    private final Map<Address, Silence> silent = new HashMap<>();

    /** Each with the last sweep for which that holds. */
    private final Map<Address, Long> slow = new HashMap<>();

    private long sweeps;

    private record Silence(MadException failure, int rest, long nextTry) {}

    FailFastSweeper(MadSession session, Collection<PmPort> ports, Set<Counter> counters) {
        this.session = session;
        this.ports = ports;
        this.counters = counters;
    }

    @Override
    public void sweep(BiConsumer<PmPort, CounterValues> read, BiConsumer<PmPort, MadException> failed) {
        sweeps++;
        slow.values().removeIf(until -> until < sweeps);
        Map<PmPort, MadException> failures = new LinkedHashMap<>();
        List<PmPort> quick = new ArrayList<>();
        List<PmPort> patient = new ArrayList<>();
        for (PmPort port : ports) {
            Silence silence = silent.isEmpty() ? null : silent.get(port.agent());
            if (silence != null && sweeps < silence.nextTry) {
                failed.accept(port, silence.failure);
            } else {
                (!slow.isEmpty() && slow.containsKey(port.agent()) ? patient : quick).add(port);
            }
        }
        Set<Address> answered = new HashSet<>();
        BiConsumer<PmPort, CounterValues> noted = (port, values) -> {
            answered.add(port.agent());
            failures.remove(port);
            read.accept(port, values);
        };
        try (Batch batch = session.batch()) {
            failures.putAll(new Sweep(batch, counters, agents, Sweep.Tries.ONE_BRIEF, noted).run(quick));
        }
        askPatiently(patient, failures, noted);
        backOff(failures, answered);
        failures.forEach(failed);
    }

    private void askPatiently(
            List<PmPort> known, Map<PmPort, MadException> failures, BiConsumer<PmPort, CounterValues> read) {
        long deadline = System.nanoTime()
                + TimeUnit.MILLISECONDS.toNanos(
                        Math.max(BUDGET_MILLIS, 4L * session.options().timeoutMillis()));
        // One that has been silent for long may have become only slow, so now and then those are sampled too.
        List<PmPort> missed = failures.entrySet().stream()
                .filter(each -> each.getValue().kind() == MadException.Kind.NO_ANSWER
                        && (!silent.containsKey(each.getKey().agent())
                                || isDueForSample(each.getKey().agent())))
                .map(Map.Entry::getKey)
                .toList();
        Set<Address> sample = inTurn(missed).stream()
                .map(PmPort::agent)
                .distinct()
                .limit(SAMPLE)
                .collect(Collectors.toSet());
        boolean areNew = sample.stream().anyMatch(agent -> !silent.containsKey(agent));
        ask(
                missed.stream().filter(port -> sample.contains(port.agent())).toList(),
                areNew ? Sweep.Tries.TWO : Sweep.Tries.ONE,
                deadline,
                failures,
                read);
        boolean isWorthIt = missed.stream().anyMatch(port -> !failures.containsKey(port));
        List<PmPort> rest = new ArrayList<>(known);
        if (isWorthIt) {
            missed.forEach(port -> slow.put(port.agent(), sweeps + SLOW_FOR));
            missed.stream().filter(failures::containsKey).forEach(rest::add);
        }
        MadException late =
                new MadException(MadException.Kind.NO_ANSWER, 0, "their agents answer too slowly for one sweep");
        known.forEach(port -> failures.put(port, late));
        ask(inTurn(rest), Sweep.Tries.ALL, deadline, failures, read);
    }

    private boolean isDueForSample(Address agent) {
        return requireNonNull(silent.get(agent)).rest == LONGEST_REST && (sweeps / LONGEST_REST) % 4 == 0;
    }

    /** Another part comes first in each sweep, so that all get their turn. */
    private List<PmPort> inTurn(List<PmPort> some) {
        List<PmPort> turned = new ArrayList<>(some);
        Collections.rotate(turned, (int) (some.size() * (sweeps * 0.618 % 1)));
        return turned;
    }

    private void ask(
            List<PmPort> some,
            Sweep.Tries tries,
            long deadline,
            Map<PmPort, MadException> failures,
            BiConsumer<PmPort, CounterValues> read) {
        if (!some.isEmpty() && System.nanoTime() - deadline < 0) {
            try (Batch batch = session.batch()) {
                Map<PmPort, MadException> left =
                        new Sweep(batch, counters, agents, tries, read).runUntil(some, deadline);
                failures.putAll(left);
                // Full tries did not help, so it is silent and not slow.
                left.keySet().forEach(port -> slow.remove(port.agent()));
            }
        }
    }

    private void backOff(Map<PmPort, MadException> failures, Set<Address> answered) {
        silent.keySet().removeIf(agent -> answered.contains(agent) || slow.containsKey(agent));
        Set<Address> seen = new HashSet<>();
        failures.forEach((port, failure) -> {
            Address agent = port.agent();
            if (failure.kind() == MadException.Kind.NO_ANSWER
                    && !answered.contains(agent)
                    && !slow.containsKey(agent)
                    && seen.add(agent)) {
                Silence last = silent.get(agent);
                int rest = last == null ? 1 : Math.min(LONGEST_REST, 2 * last.rest);
                silent.put(agent, new Silence(failure, rest, sweeps + rest));
                // It is then asked one question, and not one for each port.
                agents.remove(agent);
            }
        });
    }
}
