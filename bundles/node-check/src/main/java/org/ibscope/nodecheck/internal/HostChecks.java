package org.ibscope.nodecheck.internal;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
    private final CollectorRunner collectors;

    /** {@code taken} are the ids for which node-check has a rule already. */
    HostChecks(Whiteboard<Check, Declared> checks, CollectorRunner collectors, Collection<String> taken) {
        this.checks = checks.now().working().stream()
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
        Set<String> ofCable = needs(Finds.Kind.CABLE, skipped), ofHost = needs(Finds.Kind.HOST, skipped);
        Snapshot cable = read(ofCable::contains, HostCheck.withCable(adapter), context);
        return read(
                name -> ofHost.contains(name) && !ofCable.contains(name), cable.withFabric(adapter.fabric()), context);
    }

    private Set<String> needs(Finds.Kind kind, Set<String> skipped) {
        return checks.stream()
                .map(Whiteboard.Entry::declared)
                .filter(check -> !skipped.contains(check.id) && check.traits.mayFind(kind))
                .flatMap(check -> check.traits.needs().stream())
                .collect(Collectors.toSet());
    }

    private Snapshot read(Predicate<String> names, Snapshot start, Collector.Context context) {
        CollectorRunner chosen = collectors.only(each -> names.test(each.name()));
        return chosen.collect(chosen.apply(start, (own, given) -> own.load(own.prepare(given))), context);
    }
}
