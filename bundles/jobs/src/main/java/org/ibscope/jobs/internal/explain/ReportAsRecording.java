package org.ibscope.jobs.internal.explain;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.health.Report;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** A check of the fabric as it is, in the form of a recording. */
record ReportAsRecording(Report report, TimeRange range) implements Recording {
    private static final int MANY_OLD_ERRORS = 100;

    private Counters counters() {
        return report.snapshot().get(Counters.class).orElse(new Counters(Map.of(), Map.of()));
    }

    @Override
    public List<TimeRange> unrecorded() {
        return List.of();
    }

    @Override
    public List<TimeRange> pauses() {
        return List.of();
    }

    /** The report has them. */
    @Override
    public List<BlindSpot> blindSpots() {
        return List.of();
    }

    @Override
    public Instant earliest(Instant noticed) {
        return noticed;
    }

    @Override
    public Fabric fabric() {
        return report.snapshot().fabric();
    }

    @Override
    public List<UpPeriod> upPeriods() {
        return List.of();
    }

    @Override
    public List<RecordedFinding> findings() {
        return report.outcomes().stream()
                .flatMap(outcome -> outcome.findings().stream()
                        .filter(finding -> finding.severity() != Severity.INFO
                                || !outcome.traits().needs().contains(Counters.COLLECTOR)
                                || hasManyErrors(finding))
                        .map(finding -> new RecordedFinding(outcome.id(), finding, range)))
                .toList();
    }

    /** Nearly every port has counted a few errors at some time. */
    private boolean hasManyErrors(Finding finding) {
        return finding.ports().stream()
                .anyMatch(port -> Stream.of(
                                Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.LINK_RECOVERIES, Counter.LINK_DOWNED)
                        .anyMatch(counter -> counters().total(port, counter).orElse(0) >= MANY_OLD_ERRORS));
    }

    /** The findings have the others. */
    @Override
    public List<Errors> errors(Collection<Guid> nodes) {
        return ports(nodes)
                .flatMap(port -> counters()
                        .growth(port, Counter.XMIT_DISCARDS)
                        .filter(change -> change.gain() > 0)
                        .map(change -> new Errors(port, change.counter(), change.gain(), range))
                        .stream())
                .toList();
    }

    @Override
    public Map<PortId, Waits> waits(Collection<Guid> nodes, double limit) {
        return ports(nodes)
                .filter(port -> rate(port, Counter.XMIT_WAIT) >= limit)
                .collect(Collectors.toMap(
                        port -> port, port -> new Waits(range, range, rate(port, Counter.XMIT_WAIT))));
    }

    @Override
    public Map<PortId, Load> loads(TimeRange sample) {
        return counters().latest().keySet().stream()
                .collect(Collectors.toMap(
                        port -> port,
                        port -> new Load(
                                rate(port, Counter.XMIT_DATA),
                                rate(port, Counter.RCV_DATA),
                                rate(port, Counter.XMIT_WAIT))));
    }

    private Stream<PortId> ports(Collection<Guid> nodes) {
        return counters().latest().keySet().stream().filter(port -> nodes.contains(port.node()));
    }

    private double rate(PortId port, Counter counter) {
        return counters()
                .growth(port, counter)
                .map(change -> change.perSecond().orElse(0))
                .orElse(0.0);
    }

    @Override
    public void close() {}
}
