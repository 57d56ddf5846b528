package com.example.ibscope;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.service.component.annotations.Component;

/** A check of cables. Its kind is all that it takes to have explain, restore and node-check use it. */
@Component
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.WEAK_SIGNAL)
public final class LoosePlugCheck implements Check {
    @Override
    public String id() {
        return "loose-plug";
    }

    @Override
    public Set<String> needs() {
        return Set.of(LatchCollector.NAME);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return latches(snapshot).isEmpty() ? Optional.of("no switch told of its latches") : Optional.empty();
    }

    /** A port that should have answered is in the collector's gap, which keeps the check from passing. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        Map<PortId, Boolean> isOpen = latches(snapshot);
        return Coverage.ofCables(
                snapshot.fabric(),
                cable -> cable.ends().stream().anyMatch(end -> isOpen.containsKey(end.id()))
                        ? Evidence.JUDGED
                        : Evidence.exempt("neither end has the sensor"));
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Map<PortId, Boolean> isOpen = latches(snapshot);
        return snapshot.fabric().links().stream()
                .filter(cable -> cable.ends().stream().anyMatch(end -> isOpen.getOrDefault(end.id(), false)))
                .map(cable -> Finding.on(
                        cable, Severity.WARNING, "a plug is not latched", "Push both plugs in until they click."))
                .toList();
    }

    private static Map<PortId, Boolean> latches(Snapshot snapshot) {
        return snapshot.get(LatchCollector.Latches.class)
                .map(LatchCollector.Latches::isOpen)
                .orElse(Map.of());
    }
}
