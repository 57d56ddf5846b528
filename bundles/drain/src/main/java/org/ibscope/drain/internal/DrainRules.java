package org.ibscope.drain.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.drain.Drainer;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.names.HostList;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Decides, one step for each sweep, which hosts to drain and to release. It has no thread or clock of its own. */
final class DrainRules {
    /**
     * @param percent of the hosts, the most that are drained at once; one host always may be
     * @param options the drainer's
     */
    record Limits(double percent, Duration quiet, Map<String, String> options) {}

    /** Where its events go. */
    interface Events {
        void tell(String type, @Nullable Severity alert, String message, List<PortId> ports);
    }

    /** The verdicts by {@link HostVerdict#key}, and when the least and the most recently swept subnet were read. */
    record Reading(Map<String, HostVerdict> verdicts, Instant oldest, Instant newest) {}

    /** A whole subnet is unknown while serve confirms a finding anywhere in it. That must not start each quiet time anew. */
    private static final Duration BRIEFLY_UNKNOWN = Duration.ofMinutes(1);

    private final Drainer drainer;
    private final DrainRecord record;
    private final Limits limits;
    private final Events events;

    /** Not stored: nobody has watched a host while the service was stopped. */
    private final Map<String, Instant> okSince = new HashMap<>(), lastOk = new HashMap<>();

    /** The bad hosts of which an event has said why they are left alone. */
    private final Set<String> skipped = new HashSet<>();

    /** Those that the limit keeps in service. */
    private volatile List<String> overLimit = List.of();

    private Map<String, DrainRecord.Entry> own = Map.of();
    private boolean hasBegun;
    private volatile boolean isFailing;
    private volatile int drained;

    DrainRules(Drainer drainer, DrainRecord record, Limits limits, Events events) {
        this.drainer = drainer;
        this.record = record;
        this.limits = limits;
        this.events = events;
    }

    int drained() {
        return drained;
    }

    /** How many bad hosts the limit keeps in service. */
    int waiting() {
        return overLimit.size();
    }

    boolean isFailing() {
        return isFailing;
    }

    void step(Reading reading) {
        List<String> problems = new ArrayList<>();
        attempt(problems, () -> act(reading, problems));
        if (problems.isEmpty() && isFailing) {
            events.tell("drain-works", Severity.INFO, "--drain " + drainer.name() + " works again", List.of());
        } else if (!problems.isEmpty() && !isFailing) {
            events.tell(
                    "drain-failed",
                    Severity.ERROR,
                    "--drain " + drainer.name() + " failed, and is tried again at each sweep: " + problems.get(0),
                    List.of());
        }
        isFailing = !problems.isEmpty();
    }

    private static void attempt(List<String> problems, Runnable work) {
        try {
            work.run();
        } catch (IbException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }

    private void act(Reading reading, List<String> problems) {
        if (!hasBegun) {
            own = record.read();
        }
        // Before the scheduler is asked, so that its failure hides no fault.
        own.keySet().forEach(host -> timeQuiet(host, reading));
        List<HostVerdict> bad = reading.verdicts.values().stream()
                .filter(host -> host.kind() == HostVerdict.Kind.FAULT)
                .sorted(Comparator.comparing(HostVerdict::name, HostList.ORDER))
                .toList();
        skipped.removeIf(host -> is(HostVerdict.Kind.OK, host, reading));
        if (hasBegun && !isFailing && bad.isEmpty() && own.isEmpty() && drained == 0 && overLimit.isEmpty()) {
            return;
        }
        Map<String, Drainer.State> states = new HashMap<>(drainer.hosts(limits.options));
        hasBegun = true;
        for (String host : List.copyOf(own.keySet())) {
            attempt(problems, () -> follow(host, states, reading));
        }
        drain(bad, states, reading, problems);
    }

    private void timeQuiet(String host, Reading reading) {
        if (isOk(host, reading)) {
            okSince.putIfAbsent(host, reading.newest);
            lastOk.put(host, reading.newest);
        } else if (is(HostVerdict.Kind.FAULT, host, reading)
                || lastOk.getOrDefault(host, Instant.MIN).plus(BRIEFLY_UNKNOWN).isBefore(reading.newest)) {
            okSince.remove(host);
        }
    }

    private static boolean is(HostVerdict.Kind kind, String host, Reading reading) {
        HostVerdict verdict = reading.verdicts.get(HostVerdict.key(host));
        return verdict != null && verdict.kind() == kind;
    }

    /** It must be seen in the subnet of its fault, which after a restart may not have been swept yet. */
    private boolean isOk(String host, Reading reading) {
        HostVerdict verdict = reading.verdicts.get(HostVerdict.key(host));
        DrainRecord.Entry entry = own.get(host);
        return verdict != null
                && entry != null
                && verdict.kind() == HostVerdict.Kind.OK
                && verdict.subnets().containsAll(entry.subnets());
    }

    /** Brings a host's entry up to date, which a kill or a person may have outdated, and releases the host when it is due.
     * A release is as urgent as a drain, so that whoever was told of one is told of the other. */
    private void follow(String host, Map<String, Drainer.State> states, Reading reading) {
        DrainRecord.Entry entry = Objects.requireNonNull(own.get(host));
        if (states.get(host) == Drainer.State.IN_SERVICE) {
            if (entry.isTold()) {
                events.tell(
                        "host-released",
                        Severity.WARNING,
                        host + " is back in service in " + drainer.name(),
                        List.of());
            }
            store(host, null);
        } else if (states.get(host) == Drainer.State.OURS) {
            if (!entry.isTold()) {
                tellDrained(host, entry, List.of());
            }
            Instant since = okSince.get(host);
            if (since != null
                    && isOk(host, reading)
                    && !reading.oldest.isBefore(since.plus(limits.quiet))
                    && drainer.release(host, limits.options)) {
                states.put(host, Drainer.State.IN_SERVICE);
                events.tell(
                        "host-released",
                        Severity.WARNING,
                        "Released " + host + " in " + drainer.name() + ": it has been ok since "
                                + Instant.ofEpochSecond(since.getEpochSecond()) + ". Its fault was " + entry.reason(),
                        List.of());
                store(host, null);
            }
        }
    }

    private void drain(
            List<HostVerdict> bad, Map<String, Drainer.State> states, Reading reading, List<String> problems) {
        Map<String, List<String>> names = states.keySet().stream().collect(Collectors.groupingBy(HostVerdict::key));
        long known =
                reading.verdicts.keySet().stream().filter(names::containsKey).count();
        if (known == 0 && !reading.verdicts.isEmpty()) {
            problems.add("none of its hosts has the name of a host in the fabric");
        }
        int most = Math.max(1, (int) (known * limits.percent / 100));
        int count = Collections.frequency(states.values(), Drainer.State.OURS);
        List<String> over = new ArrayList<>();
        for (HostVerdict host : bad) {
            List<String> matches = names.getOrDefault(HostVerdict.key(host.name()), List.of());
            Drainer.State state = matches.size() == 1 ? states.get(matches.get(0)) : null;
            if (state == null) {
                skip(
                        host,
                        drainer.name() + " has " + (matches.isEmpty() ? "no host" : "several hosts") + " of this name");
            } else if (state == Drainer.State.OTHERS) {
                skip(host, "it is out of service for another reason");
            } else if (state == Drainer.State.IN_SERVICE && count >= most) {
                over.add(host.name());
            } else if (state == Drainer.State.IN_SERVICE) {
                // A call that fails may still have drained it.
                count++;
                attempt(problems, () -> drain(matches.get(0), host, states));
            }
        }
        drained = Collections.frequency(states.values(), Drainer.State.OURS);
        if (count >= most) {
            // A fault that comes and goes must not tell people each time.
            overLimit.stream()
                    .filter(host -> is(HostVerdict.Kind.UNKNOWN, host, reading))
                    .forEach(over::add);
        }
        tellLimit(over, most, known);
    }

    private void drain(String name, HostVerdict host, Map<String, Drainer.State> states) {
        DrainRecord.Entry entry = new DrainRecord.Entry(host.reason(), host.subnets(), false);
        // First, so that no kill leaves a host that nobody will release.
        store(name, entry);
        if (drainer.drain(name, host.reason(), limits.options)) {
            states.put(name, Drainer.State.OURS);
            tellDrained(name, entry, host.ports());
        } else {
            store(name, null);
        }
    }

    private void tellDrained(String host, DrainRecord.Entry entry, List<PortId> ports) {
        events.tell(
                "host-drained",
                Severity.WARNING,
                "Drained " + host + " in " + drainer.name() + ": " + entry.reason(),
                ports);
        store(host, new DrainRecord.Entry(entry.reason(), entry.subnets(), true));
    }

    private void skip(HostVerdict host, String why) {
        if (skipped.add(HostVerdict.key(host.name()))) {
            events.tell(
                    "drain-skipped",
                    null,
                    host.name() + " is not drained: " + why + ". Its fault is " + host.reason(),
                    host.ports());
        }
    }

    private void tellLimit(List<String> over, int most, long known) {
        if (!over.isEmpty() && overLimit.isEmpty()) {
            events.tell(
                    "drain-limit",
                    Severity.ERROR,
                    "Draining has stopped at its limit, " + most + " of " + Text.count(known, "host")
                            + ". Still in service with a fault: " + Text.some(over)
                            + ". Look for a common cause with ibscope check",
                    List.of());
        } else if (over.isEmpty() && !overLimit.isEmpty()) {
            events.tell(
                    "drain-limit-cleared",
                    Severity.INFO,
                    "The limit of draining keeps no host with a known fault in service now",
                    List.of());
        }
        overLimit = over;
    }

    private void store(String host, DrainRecord.@Nullable Entry entry) {
        Map<String, DrainRecord.Entry> next = new TreeMap<>(own);
        next.compute(host, (name, old) -> entry);
        record.write(next);
        own = next;
        if (entry == null) {
            okSince.remove(host);
            lastOk.remove(host);
        }
    }
}
