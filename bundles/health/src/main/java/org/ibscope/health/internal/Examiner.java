package org.ibscope.health.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadException;
import org.ibscope.util.IbException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs whichever collectors and checks are registered. One that throws costs its own result, and says so. */
@Component(service = Examiner.class)
public final class Examiner {
    private static final Logger LOG = LoggerFactory.getLogger(Examiner.class);

    private final List<Collector> collectors = new CopyOnWriteArrayList<>();
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCollector(Collector collector) {
        collectors.add(collector);
    }

    void removeCollector(Collector collector) {
        collectors.remove(collector);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCheck(Check check) {
        checks.add(check);
    }

    void removeCheck(Check check) {
        checks.remove(check);
    }

    Snapshot collect(Snapshot start, Collector.Context context) {
        Snapshot snapshot = start;
        for (Collector collector : collectors) {
            snapshot = collector.load(snapshot);
        }
        for (Collector collector : collectors.stream()
                .sorted(Comparator.comparing(Collector::name))
                .toList()) {
            try {
                snapshot = collector.collect(snapshot, context);
            } catch (RuntimeException | LinkageError e) {
                MadException.rethrowIfCancelled(e);
                snapshot = snapshot.with(breakdown("reading the " + collector.name(), e));
            }
        }
        return snapshot;
    }

    Report judge(Snapshot snapshot) {
        List<Report.Outcome> outcomes = new ArrayList<>();
        Snapshot judged = snapshot;
        for (Check check :
                checks.stream().sorted(Comparator.comparing(Check::id)).toList()) {
            try {
                String skipped = check.reasonToSkip(snapshot).orElse(null);
                outcomes.add(
                        new Report.Outcome(check.id(), skipped, skipped == null ? check.run(snapshot) : List.of()));
            } catch (RuntimeException | LinkageError e) {
                Gap gap = breakdown("the check", e);
                outcomes.add(new Report.Outcome(check.id(), gap.problem(), List.of()));
                judged = judged.with(gap);
            }
        }
        return new Report(judged, outcomes);
    }

    private static Gap breakdown(String what, Throwable cause) {
        LOG.debug("{} failed", what, cause);
        return new Gap(
                List.of(),
                what + " failed: " + (cause instanceof IbException ? cause.getMessage() : cause),
                "IBSCOPE_LOG=debug shows where.");
    }
}
