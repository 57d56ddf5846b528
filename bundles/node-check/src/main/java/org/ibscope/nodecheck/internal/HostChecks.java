package org.ibscope.nodecheck.internal;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Whiteboard;

/** The registered checks that can judge one adapter or its cable, and the collectors that they need. */
final class HostChecks {
    record Declared(String id, CheckTraits traits, List<Setting> options, List<Threshold> thresholds) {
        static Declared of(Check check) {
            return new Declared(
                    Text.printable(check.id()),
                    CheckTraits.of(check),
                    List.copyOf(check.options()),
                    List.copyOf(check.thresholds()));
        }
    }

    private final List<Whiteboard.Entry<Check, Declared>> checks;
    private final List<CheckTraits> registered;
    private final CollectorRunner collectors;

    /** {@code taken} are the ids for which node-check has a rule already. */
    HostChecks(Whiteboard<Check, Declared> checks, CollectorRunner collectors, Collection<String> taken) {
        List<Whiteboard.Entry<Check, Declared>> all = checks.now().working();
        registered = all.stream().map(check -> check.declared().traits).toList();
        this.checks = all.stream()
                .filter(check -> !taken.contains(check.declared().id))
                .filter(check -> {
                    CheckTraits traits = check.declared().traits;
                    return traits.onHost() && (traits.mayFind(Finds.Kind.CABLE) || traits.mayFind(Finds.Kind.HOST));
                })
                .toList();
        this.collectors = collectors;
    }

    /** Each judges what {@link #collect} has read. */
    List<AdapterCheck> all() {
        return checks.stream()
                .<AdapterCheck>map(check -> new HostCheck(check.plugin(), check.declared()))
                .toList();
    }

    /** A collector sees the other end of the cable only if a check of cables needs it. One that fails leaves a gap. */
    Snapshot collect(Snapshot adapter, Collector.Context context, Set<String> skipped) {
        if (HostCheck.isHidden(adapter, context)) {
            return adapter;
        }
        CollectorRunner ofCable = needs(Finds.Kind.CABLE, skipped);
        CollectorRunner ofHost = needs(Finds.Kind.HOST, skipped)
                .only(each -> !ofCable.collectors().contains(each));
        return read(ofHost, read(ofCable, HostCheck.withCable(adapter), context).withFabric(adapter.fabric()), context);
    }

    private CollectorRunner needs(Finds.Kind kind, Set<String> skipped) {
        return collectors.neededBy(
                checks.stream()
                        .map(Whiteboard.Entry::declared)
                        .filter(check -> !skipped.contains(check.id) && check.traits.mayFind(kind))
                        .map(Declared::traits)
                        .toList(),
                registered);
    }

    private static Snapshot read(CollectorRunner chosen, Snapshot start, Collector.Context context) {
        return chosen.collect(chosen.apply(start, (own, given) -> own.load(own.prepare(given))), context);
    }
}
