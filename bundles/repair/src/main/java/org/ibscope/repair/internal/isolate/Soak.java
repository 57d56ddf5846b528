package org.ibscope.repair.internal.isolate;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.IsolatedCables;
import org.ibscope.health.Health;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.IbException;

/** The trial of a repaired cable: it must come up at its full rate, and stay free of errors for a while. */
final class Soak {
    private static final Set<String> CHECKS = Set.of("link-width", "link-speed", "error-counters", "ber", "optics");

    /** A bad cable is back in use during the trial, so it is judged this often. */
    private static final Duration STEP = Duration.ofSeconds(10);

    private static final long POLL_MILLIS = 250;

    private static final List<Counter> ERRORS = Stream.of(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.XMIT_WAIT)
            .toList();

    private final RepairServices services;
    private final Health health;
    private final Source source;
    private final SwitchPort end;
    private final Snapshot settings;

    /** {@code settings} is from {@link Health#prepare}. */
    Soak(RepairServices services, Health health, Source source, SwitchPort end, Snapshot settings) {
        this.services = services;
        this.health = health;
        this.source = source;
        this.end = end;
        this.settings = settings;
    }

    /** What is wrong, if the link is not Active within a time. */
    Optional<String> awaitActive(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        for (int state = end.state(); state != PortInfo.ACTIVE; state = end.state()) {
            if (System.nanoTime() - deadline > 0) {
                if (state != PortInfo.DOWN) {
                    throw new IbException("the link came up, but no subnet manager made it Active within "
                            + limit.toSeconds() + " s");
                }
                return Optional.of("the link did not come up within " + limit.toSeconds() + " s");
            }
            source.call().progress(() -> "Waiting for " + end.port() + " to become Active");
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IbException("Interrupted", e);
            }
        }
        return Optional.empty();
    }

    /** What is wrong with the cable, against the record of what it was. */
    static Optional<String> compare(Isolation before, Isolation now) {
        Isolation.End was = before.far(), is = now.far();
        if (is == null) {
            return Optional.of("the link went down again, or its far end does not answer");
        }
        // A device that was replaced keeps its name.
        if (was != null
                && !was.id().equals(is.id())
                && !was.toString().equals(is.toString())
                && !HostName.isNameless(is.name())) {
            return Optional.of("the cable now leads to " + is + ", not to " + was);
        }
        LinkRate old = before.rate(), rate = now.rate();
        return old != null
                        && rate != null
                        && rate.dataBytesPerSecond().orElse(0)
                                < old.dataBytesPerSecond().orElse(0)
                ? Optional.of("it runs at " + rate + ", and ran at " + old + " before")
                : Optional.empty();
    }

    /**
     * Watches the cable. Returns the first faults that it shows.
     *
     * @throws IbException if it cannot be read
     */
    List<String> watch(Fabric fabric, Link cable, Duration time) {
        Needs needs = CHECKS.stream().map(health::needs).reduce(Needs.of(), Needs::and);
        Set<PortId> ports = cable.ends().stream()
                .flatMap(port -> Planes.of(fabric).planes(port.id()).stream())
                .map(Port::id)
                .collect(Collectors.toSet());
        long steps = Math.max(1, (time.toMillis() + STEP.toMillis() - 1) / STEP.toMillis());
        Map<String, List<String>> chosen = Map.of(
                "only",
                List.copyOf(CHECKS),
                "threshold",
                settings.settings("threshold"),
                Collector.WINDOW.name(),
                List.of(BigDecimal.valueOf(Math.max(1, time.toMillis() / steps), 3)
                        .toPlainString()));
        Snapshot start = settings.withSettings(chosen).withFabric(fabric);
        for (long step = 0; step < steps; step++) {
            Snapshot read = services.readAt(cable.ends(), needs, start, source);
            if (end.state() != PortInfo.ACTIVE) {
                return List.of("the link went down again");
            }
            if (!read.complete()) {
                throw new IbException("the cable could not be watched: "
                        + fabric.describe(read.gaps().get(0)));
            }
            boolean grew = ports.stream().anyMatch(port -> errorsGrew(read, port));
            // Checks keep quiet about an isolated cable, and this one still is.
            List<String> faults =
                    health.judge(read.with(IsolatedCables.class, new IsolatedCables(List.of()))).entries().stream()
                            .filter(entry -> entry.finding().severity() != Severity.INFO
                                    && !Collections.disjoint(entry.finding().ports(), ports)
                                    && (grew || !entry.check().equals("error-counters")))
                            .map(entry -> entry.finding().message().replace(cable + ": ", ""))
                            .toList();
            if (!faults.isEmpty()) {
                return faults;
            }
            if (step == 0) {
                warnOfSaturated(read, ports);
            }
        }
        return List.of();
    }

    /** What the old cable counted says nothing about the new one. */
    private static boolean errorsGrew(Snapshot read, PortId port) {
        return read.get(Counters.class)
                .filter(counters -> ERRORS.stream()
                        .anyMatch(counter -> counters.growth(port, counter)
                                .filter(change -> change.gain() != 0)
                                .isPresent()))
                .isPresent();
    }

    private void warnOfSaturated(Snapshot read, Set<PortId> ports) {
        read.get(Counters.class).map(Counters::latest).orElse(Map.of()).forEach((port, values) -> {
            for (Counter counter : ERRORS) {
                if (ports.contains(port) && values.isSaturated(counter)) {
                    source.call()
                            .warn(counter + " of " + read.fabric().name(port)
                                    + " is stuck at its maximum, so it cannot show new errors; perfquery -R clears it");
                }
            }
        });
    }
}
