package com.example.ibscope;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.service.component.annotations.Component;

/** A check of what a collector has measured, with an option and a threshold of its own. */
@Component
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.UNKNOWN)
public final class HotChipCheck implements Check {
    private static final Threshold LIMIT =
            new Threshold("chip-celsius", 85, "Warn of a switch whose chip is hotter than this.");
    private static final Setting ALLOWED = Setting.value(
                    "may-run-hot", "SWITCH", "Do not warn of this switch's temperature. It may be repeated.")
            .repeatable();

    @Override
    public String id() {
        return "hot-chip";
    }

    @Override
    public Set<String> needs() {
        return Set.of(TemperatureCollector.NAME);
    }

    @Override
    public List<Setting> options() {
        return List.of(ALLOWED);
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(LIMIT);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.measurements().of(TemperatureCollector.TEMPERATURE).isEmpty()
                ? Optional.of("no switch told its temperature")
                : Optional.empty();
    }

    /** A switch without a value is exempt only if its whole model lacks the sensor. Otherwise it keeps the check from passing. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        List<Node> switches = snapshot.fabric().nodes(NodeType.SWITCH);
        Set<Guid> measured = snapshot.measurements().of(TemperatureCollector.TEMPERATURE).stream()
                .map(heat -> heat.port().node())
                .collect(Collectors.toSet());
        Set<Long> modelsWithSensor = switches.stream()
                .filter(node -> measured.contains(node.guid()))
                .map(HotChipCheck::model)
                .collect(Collectors.toSet());
        return Coverage.ofNodes("switch", switches, node -> {
            if (measured.contains(node.guid())) {
                return Evidence.JUDGED;
            }
            return modelsWithSensor.contains(model(node))
                    ? Evidence.missing("it did not tell its temperature", "Check whether it has hung.")
                    : Evidence.exempt("its model has no sensor");
        });
    }

    private static long model(Node node) {
        return (node.info().get(NodeInfo.VENDOR_ID) << 16) | node.info().get(NodeInfo.DEVICE_ID);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        double limit = LIMIT.in(snapshot);
        List<String> allowed = snapshot.settings(ALLOWED.name());
        return snapshot.measurements().of(TemperatureCollector.TEMPERATURE).stream()
                .filter(heat -> heat.number() > limit && !allowed.contains(fabric.name(heat.port())))
                .sorted(Comparator.comparingDouble(Measurement::number).reversed())
                .map(heat -> new Finding(
                        Severity.WARNING,
                        fabric.name(heat.port()) + ": its chip is at " + heat,
                        "Check its fans and the air that it draws.",
                        List.of(heat.port())))
                .toList();
    }
}
