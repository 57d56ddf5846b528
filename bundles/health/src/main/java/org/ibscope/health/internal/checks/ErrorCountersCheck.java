package org.ibscope.health.internal.checks;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Finds cables whose ports have counted errors that the cable itself causes. Discards, waits and errors marked
 * upstream are left alone: they blame congestion or another cable.
 */
@Component
public final class ErrorCountersCheck implements Check {
    private record Limits(long warning, long error) {}

    private static final Map<Counter, Limits> LIMITS = new EnumMap<>(Map.of(
            Counter.SYMBOL_ERRORS, new Limits(1, 1000),
            Counter.LINK_RECOVERIES, new Limits(1, 100),
            // Each reboot of a host takes its link down once or twice.
            Counter.LINK_DOWNED, new Limits(3, 100),
            Counter.RCV_ERRORS, new Limits(1, 1000),
            Counter.LINK_INTEGRITY_ERRORS, new Limits(1, 10),
            Counter.BUFFER_OVERRUNS, new Limits(1, 10)));

    private record Excess(Port port, Counter counter, long value, boolean saturated, Severity severity) {
        @Override
        public String toString() {
            return counter + " " + Long.toUnsignedString(value) + (saturated ? " (stuck at its maximum)" : "");
        }
    }

    static Set<Counter> judged() {
        return EnumSet.copyOf(LIMITS.keySet());
    }

    @Override
    public String id() {
        return "error-counters";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(ErrorCounts.class).isPresent() ? Optional.empty() : Optional.of("no counters were read");
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        ErrorCounts counts = snapshot.get(ErrorCounts.class).orElseThrow();
        Stream<List<Port>> cables = snapshot.fabric().links().stream().map(Link::ends);
        Stream<List<Port>> looseEnds = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() == null)
                .map(List::of);
        return Stream.concat(cables, looseEnds)
                .flatMap(ends -> judge(ends, counts).stream())
                .toList();
    }

    private static Optional<Finding> judge(List<Port> ends, ErrorCounts counts) {
        List<Excess> excesses = ends.stream()
                .flatMap(port -> excesses(port, counts.byPort().get(port.id())))
                .toList();
        if (excesses.isEmpty()) {
            return Optional.empty();
        }
        StringJoiner problem = new StringJoiner("; ");
        excesses.stream()
                .collect(Collectors.groupingBy(
                        Excess::port,
                        LinkedHashMap::new,
                        Collectors.mapping(Excess::toString, Collectors.joining(", "))))
                .forEach((port, list) -> problem.add(port + " counts " + list));
        Severity severity = excesses.stream()
                .map(Excess::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        String advice = advice(excesses)
                + " These are totals since the counters were last cleared: run again to see whether they grow.";
        Link cable = Link.of(ends.get(0));
        return Optional.of(
                cable != null
                        ? Finding.on(cable, severity, problem.toString(), advice)
                        : new Finding(
                                severity,
                                problem.toString(),
                                advice,
                                List.of(ends.get(0).id())));
    }

    private static Stream<Excess> excesses(Port port, @Nullable CounterValues values) {
        if (values == null) {
            return Stream.empty();
        }
        return LIMITS.entrySet().stream().flatMap(limit -> {
            long value = values.get(limit.getKey()).orElse(0);
            boolean saturated = values.isSaturated(limit.getKey());
            boolean grave = saturated || Long.compareUnsigned(value, limit.getValue().error) >= 0;
            return grave || value >= limit.getValue().warning
                    ? Stream.of(new Excess(
                            port, limit.getKey(), value, saturated, grave ? Severity.ERROR : Severity.WARNING))
                    : Stream.empty();
        });
    }

    private static String advice(List<Excess> excesses) {
        if (excesses.stream().allMatch(excess -> excess.counter == Counter.LINK_DOWNED)) {
            return "The link keeps going down. Unless reboots explain that, check that both connectors are latched, then replace the cable.";
        }
        if (excesses.stream().allMatch(excess -> excess.counter == Counter.BUFFER_OVERRUNS)) {
            return "Check that both ends agree on MTU and virtual lanes; if they do, replace the cable.";
        }
        return "The signal is poor. Clean and reseat both connectors; if errors go on, replace the cable.";
    }
}
