package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginFailure;

/** A registered check, on the small fabric of one adapter or its cable. */
record HostCheck(Plugin<Check> plugin, HostChecks.Declared declared) implements AdapterCheck {
    /** For a check, and for a collector that makes no progress. One that hangs must not use up the time of the whole port. */
    static final int SECONDS = 5;

    private static final Evidence TOO_SOON = Evidence.exempt("it has not counted long enough for a verdict"),
            NO_SUBJECT = Evidence.exempt("it has nothing to judge here"),
            UNDECLARED = Evidence.exempt("it declares no kind, so only its findings count");

    @Override
    public Set<String> ids() {
        return Set.of(declared.id());
    }

    @Override
    public List<Setting> options() {
        return isUndeclared() ? List.of() : declared.options();
    }

    @Override
    public List<Threshold> thresholds() {
        return declared.thresholds();
    }

    private boolean isUndeclared() {
        return declared.traits().kinds().isEmpty();
    }

    /** A limited member of the default partition gets no answer from itself. */
    static boolean isHidden(Snapshot adapter, Collector.Context context) {
        return cable(adapter).isEmpty() && context.session().localPort().isLimitedMember();
    }

    static Snapshot withCable(Snapshot adapter) {
        return cable(adapter).map(cable -> adapter.withFabric(cable.fabric())).orElse(adapter);
    }

    private static Optional<OwnCable> cable(Snapshot adapter) {
        return adapter.get(OwnCable.class).filter(OwnCable::farEndAnswers);
    }

    @Override
    public Result check(Snapshot adapter, Collector.Context context) {
        if (isHidden(adapter, context)) {
            return Result.unjudged(ids(), Evidence.exempt("partitions hide the registers"));
        }
        Snapshot read = declared.traits().mayFind(Finds.Kind.CABLE) ? withCable(adapter) : adapter;
        List<Gap> gaps = read.gaps().stream()
                .filter(gap -> declared.traits().needs().contains(gap.collector()))
                .toList();
        try {
            return plugin.call(
                    "the check " + declared.id(),
                    Duration.ofSeconds(SECONDS),
                    check -> check.reasonToSkip(read)
                            .map(reason -> result(List.of(), gaps, Evidence.exempt(reason)))
                            .orElseGet(() -> result(
                                    check.run(read).stream()
                                            .filter(finding -> isOwn(finding, read))
                                            .toList(),
                                    gaps,
                                    evidence(check.coverage(read)))));
        } catch (PluginFailure e) {
            return result(List.of(), gaps, Evidence.missing(e.gap().problem(), "Leave it out with --skip."));
        }
    }

    /** One that declares no kind may not be meant for a host, so what it cannot judge there is no reason to doubt the host. */
    private Result result(List<Finding> findings, List<Gap> gaps, Evidence evidence) {
        return new Result(
                Map.of(declared.id(), findings),
                isUndeclared() ? List.of() : gaps,
                0,
                Map.of(declared.id(), isUndeclared() ? UNDECLARED : evidence),
                Hardware.UNKNOWN);
    }

    /** The leaf's own faults are no reason to drain this host. */
    private static boolean isOwn(Finding finding, Snapshot read) {
        Port own = requireNonNull(read.fabric().origin());
        Port far = own.peer();
        return !finding.ports().isEmpty()
                && finding.ports().stream()
                        .allMatch(port ->
                                port.node().equals(own.node().guid()) || (far != null && port.equals(far.id())));
    }

    /** A host that has just booted cannot prove its BER for up to an hour, and must get jobs meanwhile. */
    private static Evidence evidence(Coverage coverage) {
        return Stream.of(
                        coverage.unproven().stream()
                                .map(Coverage.Part::evidence)
                                .map(each -> each.needs().isZero() ? each : TOO_SOON),
                        coverage.exempt().stream().map(Coverage.Part::evidence),
                        coverage.judged().stream().map(any -> Evidence.JUDGED))
                .flatMap(each -> each)
                .reduce(Evidence::and)
                .orElse(NO_SUBJECT);
    }
}
