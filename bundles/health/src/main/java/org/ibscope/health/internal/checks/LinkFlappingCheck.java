package org.ibscope.health.internal.checks;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Finds the cables that keep going down. Each is one finding with a count, for as long as that goes on. */
@Component
@Finds(
        kind = Finds.Kind.CABLE,
        harm = Finds.Harm.FLAPPING,
        causes = {
            Finds.Harm.LINK_DOWN,
            Finds.Harm.UNREACHABLE,
            Finds.Harm.ERRORS,
            Finds.Harm.SLOW_LINK,
            Finds.Harm.DROPPED_PACKETS,
            Finds.Harm.CONGESTION,
            Finds.Harm.FEWER_UPLINKS,
            Finds.Harm.MISCABLING
        },
        onHost = false)
public final class LinkFlappingCheck implements Check {
    /** With fewer cables flapping, they may be at fault and not their switch. */
    private static final int FEWEST_OF_SWITCH = 3;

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
    public Coverage coverage(Snapshot snapshot) {
        CableHistory history = snapshot.get(CableHistory.class).orElseThrow();
        Duration left = history.grace().minus(history.watched());
        Map<PortId, CounterValues> counters =
                snapshot.get(Counters.class).map(Counters::latest).orElse(Map.of());
        Evidence uncounted = Evidence.missing(
                "LinkDownedCounter is stuck or unread at both its ends", "Try perfquery there; -R clears it.");
        Evidence unwatched = left.isNegative() || left.isZero()
                ? Evidence.JUDGED
                : Evidence.tooShort("it has gone down before, and serve has only just started", left);
        return Coverage.ofCables(snapshot.fabric(), cable -> {
            long most = Math.max(
                    falls(counters.get(cable.a().id())),
                    falls(counters.get(cable.b().id())));
            return most < 0 ? uncounted : most < CableHistory.QUICK_FALLS ? Evidence.JUDGED : unwatched;
        });
    }

    /** -1 if it cannot count. */
    private static long falls(@Nullable CounterValues values) {
        return values == null || values.isSaturated(Counter.LINK_DOWNED)
                ? -1
                : values.get(Counter.LINK_DOWNED).orElse(-1);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        CableHistory history = snapshot.get(CableHistory.class).orElseThrow();
        Set<CableHistory.Flapping> left = new LinkedHashSet<>(history.flapping());
        Map<Guid, List<CableHistory.Flapping>> bySwitch = new LinkedHashMap<>();
        left.forEach(cable -> Stream.of(cable.a(), cable.b())
                .filter(CableHistory.End::isSwitch)
                .map(end -> end.id().node())
                .distinct()
                .forEach(node -> bySwitch.computeIfAbsent(node, unused -> new ArrayList<>())
                        .add(cable)));
        List<Finding> findings = new ArrayList<>();
        bySwitch.forEach((node, cables) -> {
            if (cables.size() >= FEWEST_OF_SWITCH
                    && cables.size() * 4L >= 3 * cablesOf(node, history, snapshot.fabric())) {
                findings.add(ofSwitch(node, cables));
                cables.forEach(left::remove);
            }
        });
        left.forEach(cable -> findings.add(ofCable(cable)));
        return findings;
    }

    private static long cablesOf(Guid guid, CableHistory history, Fabric fabric) {
        return Stream.ofNullable(fabric.node(guid))
                        .flatMap(node -> node.ports().stream())
                        .filter(port -> port.peer() != null)
                        .count()
                + history.absent().stream()
                        .filter(cable -> cable.ends().stream()
                                .anyMatch(end -> end.id().node().equals(guid)))
                        .count();
    }

    private static Finding ofSwitch(Guid node, List<CableHistory.Flapping> cables) {
        CableHistory.Flapping worst = Collections.max(cables, Comparator.comparingLong(CableHistory.Flapping::falls));
        return AbsentParts.finding(
                        Severity.ERROR,
                        new Wording(
                                (worst.a().id().node().equals(node) ? worst.a() : worst.b()).name(),
                                cables.size()
                                        + " of its links keep going down, " + worst.falls() + " times since "
                                        + worst.since().truncatedTo(ChronoUnit.SECONDS)
                                        + ", so it probably keeps rebooting"),
                        "Check the switch's power, temperature and log, and leave its cables alone. Each change makes the subnet manager reroute, so switch it off until it is repaired; ibscope impact says who would be cut off.",
                        cables.stream().map(LinkFlappingCheck::ends).toList())
                .withActions(
                        List.of(new Finding.Action(new PortId(node, 0), "Check the power and the temperature of {}.")));
    }

    private static CableHistory.Absent ends(CableHistory.Flapping cable) {
        return new CableHistory.Absent(cable.a(), cable.b(), cable.since());
    }

    private static Finding ofCable(CableHistory.Flapping cable) {
        return AbsentParts.finding(
                        Severity.ERROR,
                        new Wording(
                                cable.a() + " <-> " + cable.b(),
                                "flapping, down " + cable.falls() + " times since "
                                        + cable.since().truncatedTo(ChronoUnit.SECONDS)
                                        + (cable.isUncounted()
                                                ? ", and perhaps more: its counter is stuck at its maximum"
                                                : "")),
                        "Each change makes the subnet manager reroute. Check that both connectors are latched, then replace the cable; until then, take it out of use with ibscope isolate."
                                + (cable.isUncounted() ? " After the repair, clear its counters (perfquery -R)." : ""),
                        List.of(ends(cable)))
                .withAction("Replace {}.");
    }
}
