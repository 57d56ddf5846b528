package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.health.CountersSince;
import org.ibscope.health.Health;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Judges readings of one subnet by what was counted since the first. */
final class SubnetWindow {
    /** {@code others} are about no cable. */
    record Judgement(List<CableResult> cables, List<Reason> others) {}

    private final Health health;
    private final CollectorRunner counting;
    private final Snapshot start;
    private Snapshot previous;

    /** {@code counting} are the collectors whose data grows with time. */
    SubnetWindow(Health health, CollectorRunner counting, Snapshot start, Snapshot previous) {
        this.health = health;
        this.counting = counting;
        this.start = start;
        this.previous = previous;
    }

    static SubnetWindow restore(Health health, CollectorRunner counting, Snapshot now, JsonInput saved) {
        Function<String, Snapshot> reading = member -> counting.restore(
                Snapshot.of(now.fabric()), name -> saved.get(member).get(name).optional());
        return new SubnetWindow(health, counting, reading.apply("start"), reading.apply("previous"));
    }

    /** Of the latest reading only the port counters are kept, which show whether someone clears them. */
    Json json() {
        return Json.object()
                .put("start", saved(counting, start))
                .put("previous", saved(counting.only(each -> each.name().equals(Counters.COLLECTOR)), previous));
    }

    private static Json saved(CollectorRunner collectors, Snapshot reading) {
        Json json = Json.object();
        collectors
                .save(reading, gap -> {
                    throw new IbException(gap.problem());
                })
                .forEach(json::put);
        return json;
    }

    Judgement judge(Snapshot reading, Instant since, Instant until) {
        Duration elapsed = Times.longest(Duration.between(since, until), Duration.ofMillis(1));
        CountersSince counters = CountersSince.of(start, reading), lately = CountersSince.of(previous, reading);
        previous = reading;
        Snapshot gains = counting.apply(reading, (own, now) -> own.countFrom(now, start));
        Function<Boolean, CableJudge> judge = showsStuck -> new CableJudge(health.judge(
                reading.get(Counters.class).isEmpty()
                        ? gains
                        : gains.with(Counters.class, counters.gains(elapsed, showsStuck))));
        CableJudge own = judge.apply(false);
        // A counter that was stuck before the window is no fault within it, but hides any. The checks know which ones
        // matter.
        Map<String, List<Reason>> hidden =
                counters.anyIsStuck() ? judge.apply(true).faults() : Map.of();
        Set<String> timed =
                counting.collectors().stream().map(RegisteredCollector::name).collect(Collectors.toSet());
        Planes planes = Planes.of(reading.fabric());
        List<CableResult> cables = new ArrayList<>();
        for (CableResult result : own.results(timed, since, until)) {
            List<PortId> ports = result.cable().ports().stream()
                    .flatMap(port -> planes.planes(port).stream())
                    .map(Port::id)
                    .toList();
            List<Reason> doubts = new ArrayList<>();
            if (result.verdict() != Verdict.FAIL) {
                hidden.getOrDefault(result.cable().key(), List.of())
                        .forEach(stuck -> doubts.add(Reason.doubt(
                                stuck.check(),
                                stuck.message() + ", so new errors cannot be seen",
                                "Clear the counter with perfquery -R.")));
            }
            if (at(ports, counters).wereCleared() || at(ports, lately).wereCleared()) {
                doubts.add(Reason.spoiled("its error counters were cleared during the window"));
            }
            boolean hasStuckTraffic = at(ports, counters).start().values().stream()
                    .anyMatch(values -> values.isSaturated(Counter.XMIT_DATA));
            cables.add((hasStuckTraffic && result.isIdle() ? result.withUnknownTraffic() : result).with(doubts));
        }
        return new Judgement(cables, own.others());
    }

    private static CountersSince at(List<PortId> ports, CountersSince all) {
        UnaryOperator<Map<PortId, CounterValues>> own = values -> {
            Map<PortId, CounterValues> some = new HashMap<>();
            ports.forEach(port -> Optional.ofNullable(values.get(port)).ifPresent(read -> some.put(port, read)));
            return some;
        };
        return new CountersSince(own.apply(all.start()), own.apply(all.now()));
    }
}
