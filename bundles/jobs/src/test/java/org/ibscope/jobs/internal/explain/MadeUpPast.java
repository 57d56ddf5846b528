package org.ibscope.jobs.internal.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** A recording from second 100 to second 200, in which every cable is up unless a test says otherwise. */
final class MadeUpPast implements Recording {
    final Wiring wiring;
    final List<RecordedFinding> findings = new ArrayList<>();
    final List<BlindSpot> blindSpots = new ArrayList<>();
    final List<LidPeriod> lids = new ArrayList<>();
    final List<Errors> errors = new ArrayList<>();
    final Map<Instant, Instant> restarts = new HashMap<>();
    private final Fabric fabric;
    private final Map<Link, List<UpPeriod>> upPeriods = new LinkedHashMap<>();

    MadeUpPast(Wiring wiring) {
        this.wiring = wiring;
        fabric = wiring.build();
        fabric.links().forEach(link -> up(link.a().id(), 0, -1));
    }

    static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }

    /** Says from when to when a cable was up, in pairs. -1 is no end. */
    MadeUpPast up(PortId port, int... seconds) {
        Link link = Link.of(fabric.port(port));
        upPeriods.put(
                link,
                IntStream.range(0, seconds.length / 2)
                        .mapToObj(i -> new UpPeriod(
                                link.a().id(),
                                link.b().id(),
                                link.rate(),
                                at(seconds[2 * i]),
                                seconds[2 * i + 1] < 0 ? null : at(seconds[2 * i + 1])))
                        .toList());
        return this;
    }

    /** Gives one of a cable's periods another rate. */
    MadeUpPast rate(PortId port, int period, String rate) {
        Link link = Link.of(fabric.port(port));
        List<UpPeriod> own = new ArrayList<>(upPeriods.get(link));
        UpPeriod old = own.get(period);
        own.set(period, new UpPeriod(old.a(), old.b(), LinkRate.parse(rate), old.since(), old.until()));
        upPeriods.put(link, own);
        return this;
    }

    @Override
    public TimeRange range() {
        return new TimeRange(at(100), at(200));
    }

    @Override
    public List<TimeRange> unrecorded() {
        return List.of();
    }

    @Override
    public List<TimeRange> pauses() {
        return List.of();
    }

    @Override
    public List<BlindSpot> blindSpots() {
        return blindSpots;
    }

    @Override
    public Instant earliest(Instant noticed) {
        return restarts.getOrDefault(noticed, noticed);
    }

    @Override
    public Fabric fabric() {
        return fabric;
    }

    @Override
    public List<UpPeriod> upPeriods() {
        return upPeriods.values().stream().flatMap(List::stream).toList();
    }

    @Override
    public List<LidPeriod> lids() {
        return lids;
    }

    @Override
    public List<RecordedFinding> findings() {
        return findings;
    }

    @Override
    public List<Errors> errors(Collection<Guid> nodes) {
        return errors;
    }

    @Override
    public Map<PortId, Waits> waits(Collection<Guid> nodes, double limit) {
        return Map.of();
    }

    @Override
    public Map<PortId, Load> loads(TimeRange sample) {
        return Map.of();
    }

    @Override
    public void close() {}
}
