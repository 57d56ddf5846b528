package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Reads one port and the other end of its cable, and runs the other bundles' checks on them. */
final class PortInspector {
    /** How far apart two readings are where no earlier run can tell whether errors are old. */
    private static final Duration SECOND_LOOK = Duration.ofMillis(500);

    private static final String RUN_AGAIN =
            "Run again with a longer --timeout, and give --keys if the fabric has keys.";

    private record Context(MadSession session) implements Collector.Context {
        @Override
        public void note(String message) {}

        @Override
        public void progress(Supplier<String> status) {}
    }

    private final Function<LocalPort, DriverFacts> driver;
    private final Performance performance;
    private final Snapshot prepared;
    private final BiFunction<Snapshot, Collector.Context, Snapshot> collect;
    private final List<AdapterCheck> checks;

    PortInspector(
            Function<LocalPort, DriverFacts> driver,
            Performance performance,
            Snapshot prepared,
            BiFunction<Snapshot, Collector.Context, Snapshot> collect,
            List<AdapterCheck> checks) {
        this.collect = collect;
        this.driver = driver;
        this.performance = performance;
        this.prepared = prepared;
        this.checks = checks;
    }

    /**
     * @param session null if the port's MAD device cannot be used
     * @param memory is only read. With null, the counters are left out
     */
    PortReading read(HostPort port, @Nullable MadSession session, @Nullable PortMemory memory) {
        PortReading reading = new PortReading(port, Instant.now());
        if (!port.isActive()) {
            reading.holdsModule = session != null && checks.stream().anyMatch(check -> check.holdsModule(session));
            return reading;
        }
        if (session != null) {
            readCable(reading, session);
        } else if (!port.facts().isVirtual()) {
            reading.notes.add("only sysfs was read: no access to the MAD devices");
        }
        if (memory != null) {
            readCounters(reading, session, memory);
        }
        return reading;
    }

    private void readCable(PortReading reading, MadSession session) {
        Snapshot snapshot = null;
        try {
            CableEnds ends = new CableEnds(session, reading.port.local());
            snapshot = prepared.withFabric(ends.adapter());
            reading.rate = reading.rate != null
                    ? reading.rate
                    : requireNonNull(snapshot.fabric().origin()).rate();
            // An adapter of a managed switch is the switch itself, which has no cable.
            if (reading.port.local().number() != 0) {
                reading.cable = ends.cable();
                snapshot = snapshot.with(AdapterCheck.OwnCable.class, reading.cable);
            }
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            if (e instanceof MadException failure && failure.kind() == MadException.Kind.NOT_SENT) {
                reading.refusesSmps = true;
                reading.notes.add("the switch's end was not read: the adapter sends no SMPs");
            } else {
                reading.reached = Evidence.missing(
                        (snapshot == null ? "the adapter" : "the other end") + " could not be read (" + e.getMessage()
                                + ")",
                        RUN_AGAIN);
                reading.far = PortReading.End.without(reading.reached);
            }
        }
        if (snapshot != null) {
            snapshot = collect.apply(snapshot, new Context(session));
            for (AdapterCheck check : checks) {
                reading.results.put(check, run(check, snapshot, session));
            }
        }
    }

    /** A check that fails costs only its own result. */
    private static AdapterCheck.Result run(AdapterCheck check, Snapshot snapshot, MadSession session) {
        try {
            return check.check(snapshot, new Context(session));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            MadException.rethrowIfCancelled(e);
            return AdapterCheck.Result.unjudged(
                    check.ids(),
                    e instanceof IbException
                            ? Evidence.missing(String.valueOf(e.getMessage()), RUN_AGAIN)
                            : Evidence.missing(
                                    "the check " + Text.all(List.copyOf(new TreeSet<>(check.ids()))) + " failed: " + e,
                                    "Leave it out with --skip."));
        }
    }

    private void readCounters(PortReading reading, @Nullable MadSession session, PortMemory memory) {
        Supplier<PortReading.End> own = () -> ownEnd(reading.port, session);
        reading.own = session == null ? reading.own : own.get();
        AdapterCheck.OwnCable cable = reading.cable;
        Supplier<PortReading.End> far = () -> cable == null || session == null ? reading.far : farEnd(cable, session);
        reading.far = far.get();
        if (cable != null && !cable.farEndAnswers()) {
            reading.notes.add("the switch's end was not read: partitions hide it");
        }
        if (isInDoubt(reading.own, memory.own) || isInDoubt(reading.far, memory.far)) {
            try {
                Thread.sleep(SECOND_LOOK.toMillis());
            } catch (InterruptedException e) {
                throw MadException.interrupted();
            }
            reading.own = both(reading.own, own.get());
            reading.far = both(reading.far, far.get());
        }
    }

    private static boolean isInDoubt(PortReading.End end, ErrorHistory history) {
        return !history.canCompare(end.place()) && end.counts().stream().anyMatch(Counts::hasErrors);
    }

    private static PortReading.End both(PortReading.End first, PortReading.End second) {
        return new PortReading.End(
                first.place(),
                first.name(),
                first.evidence().and(second.evidence()),
                Stream.concat(first.counts().stream(), second.counts().stream()).toList());
    }

    /** The agent comes first, since its counters may be too wide to get stuck. */
    private PortReading.End ownEnd(HostPort port, @Nullable MadSession session) {
        LocalPort local = port.local();
        boolean hasDriver = !port.facts().errors().isEmpty();
        if (session != null && (CableEnds.answersItself(local) || !hasDriver)) {
            PortReading.End end = fromAgent(session, local.lid(), local.number(), "", "");
            if (!end.counts().isEmpty() || !hasDriver) {
                return end;
            }
        }
        return PortReading.fromDriver(driver.apply(local), Instant.now());
    }

    private PortReading.End farEnd(AdapterCheck.OwnCable cable, MadSession session) {
        Port far = cable.farEnd();
        if (!cable.farEndAnswers()) {
            return PortReading.End.without(Evidence.exempt("partitions hide the other end"));
        }
        return far.lid().isUnicast()
                ? fromAgent(session, far.lid(), far.number(), far.id().toString(), far.toString())
                : PortReading.End.without(Evidence.missing("the other end has no LID", "Check the subnet manager."));
    }

    private PortReading.End fromAgent(MadSession session, Lid lid, int number, String place, String name) {
        List<PortReading.End> result = new ArrayList<>();
        performance.sweep(
                session,
                List.of(new PmPort(Address.of(lid), number)),
                LinkErrors.COUNTERS,
                (any, values) -> result.add(
                        new PortReading.End(place, name, Evidence.JUDGED, List.of(Counts.of(Instant.now(), values)))),
                (any, failure) -> result.add(new PortReading.End(
                        place,
                        name,
                        Evidence.missing(
                                (place.isEmpty() ? "its" : "the other end's") + " counters could not be read ("
                                        + failure.getMessage() + ")",
                                RUN_AGAIN),
                        List.of())));
        return result.get(0);
    }
}
