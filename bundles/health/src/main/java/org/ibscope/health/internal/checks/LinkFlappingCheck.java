package org.ibscope.health.internal.checks;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.osgi.service.component.annotations.Component;

/** Finds the cables that keep going down. Each is one finding with a count, for as long as that goes on. */
@Component
public final class LinkFlappingCheck implements Check {
    /** What a link that comes and goes sets off. */
    private static final Set<String> EFFECTS = Set.of(
            LinkLostCheck.ID,
            UnreachableCheck.ID,
            ErrorCountersCheck.ID,
            CongestionCheck.ID,
            DroppedPacketsCheck.ID,
            "link-state",
            "link-width",
            "link-speed",
            "invalid-lid",
            "uplinks",
            "missing-adapter",
            "cabling",
            "ber");

    @Override
    public String id() {
        return "link-flapping";
    }

    @Override
    public int priority() {
        return 4;
    }

    @Override
    public boolean opensAtOnce() {
        return true;
    }

    /** The watch itself waits until the cable has been quiet. */
    @Override
    public boolean closesAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return CableHistory.lack(snapshot);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.get(CableHistory.class).orElseThrow().flapping().stream()
                .map(cable -> new Finding(
                                Severity.ERROR,
                                cable.a() + " <-> " + cable.b() + ": flapping, down " + cable.falls() + " times since "
                                        + cable.since().truncatedTo(ChronoUnit.SECONDS)
                                        + (cable.isUncounted()
                                                ? ", and perhaps more: its counter is stuck at its maximum"
                                                : ""),
                                "Each change makes the subnet manager reroute. Check that both connectors are latched, then replace the cable; until then, take it out of use with ibscope isolate."
                                        + (cable.isUncounted()
                                                ? " After the repair, clear its counters (perfquery -R)."
                                                : ""),
                                List.of(cable.a().id(), cable.b().id()))
                        .expecting(new CableHistory.Absent(cable.a(), cable.b(), cable.since()).farEnds())
                        .explaining(EFFECTS))
                .toList();
    }
}
