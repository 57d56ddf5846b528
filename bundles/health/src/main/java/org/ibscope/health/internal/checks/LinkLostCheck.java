package org.ibscope.health.internal.checks;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds the links that serve has seen up and that are down now, as one finding for each cause. */
@Component
@Finds(
        kind = Finds.Kind.CABLE,
        harm = Finds.Harm.LINK_DOWN,
        causes = {Finds.Harm.LINK_DOWN, Finds.Harm.FEWER_UPLINKS, Finds.Harm.MISCABLING},
        onHost = false)
public final class LinkLostCheck implements Check {

    /** More hosts than this have one cause. */
    private static final int FEW_HOSTS = 4;

    private static final String RESEAT = "Reseat {} at both ends, and replace it if the link stays down.";

    @Override
    public String id() {
        return "link-lost";
    }

    @Override
    public int priority() {
        return 3;
    }

    /** A link that is down is no passing state of training, and hosts have their grace. */
    @Override
    public boolean opensAtOnce() {
        return true;
    }

    @Override
    public boolean closesAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        Port origin = snapshot.fabric().origin();
        return CableHistory.lack(snapshot)
                .or(() -> Optional.of("the local port has no link")
                        .filter(any -> origin != null && !origin.node().isSwitch() && !origin.hasLink()));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Coverage.Builder coverage = new Coverage.Builder("cable");
        Coverage.ofCables(snapshot.fabric(), cable -> Evidence.JUDGED)
                .judged()
                .forEach(cable -> coverage.add(cable, Evidence.JUDGED));
        snapshot.get(CableHistory.class).orElseThrow().absent().stream()
                .filter(cable -> cable.isDownIn(snapshot.fabric()))
                .forEach(cable -> coverage.add(cable.a().id(), Evidence.JUDGED));
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        CableHistory history = snapshot.get(CableHistory.class).orElseThrow();
        Fabric fabric = snapshot.fabric();
        // A port that someone has disabled belongs to port-disabled.
        Set<CableHistory.Absent> down = history.absent().stream()
                .filter(cable -> cable.isDownIn(fabric)
                        && cable.ends().stream()
                                .map(end -> fabric.port(end.id()))
                                .noneMatch(port -> port != null && port.isDisabled()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Finding> findings = new ArrayList<>();
        for (AbsentParts.Part part : AbsentParts.of(history, fabric)) {
            if (part.border().stream().allMatch(cable -> cable.isDownIn(fabric))
                    && part.border().stream().anyMatch(down::contains)) {
                findings.add(gone(part, fabric));
                part.border().forEach(down::remove);
            }
        }
        down.stream()
                .filter(cable -> cable.a().isSwitch() && cable.b().isSwitch())
                .forEach(cable -> findings.add(AbsentParts.finding(
                                Severity.WARNING,
                                linkDown(cable),
                                "Check that both connectors are latched; if the link stays down, replace the cable.",
                                List.of(cable))
                        .perhapsIntended(true)
                        .withAction(RESEAT)));
        down.stream()
                .filter(cable -> !cable.a().isSwitch() || !cable.b().isSwitch())
                .collect(Collectors.partitioningBy(
                        cable -> cable.since().plus(history.grace()).isAfter(history.now())))
                .forEach((isInGrace, cables) -> findings.addAll(hosts(cables, isInGrace)));
        return findings;
    }

    private static Wording linkDown(CableHistory.Absent cable) {
        return new Wording(cable.a() + " <-> " + cable.b(), "the link has been down since " + since(List.of(cable)));
    }

    private static Finding gone(AbsentParts.Part part, Fabric fabric) {
        List<CableHistory.End> near = part.border().stream()
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> fabric.node(end.id().node()) != null)
                .toList();
        boolean isOne = part.switches().size() == 1;
        return AbsentParts.finding(
                        Severity.ERROR,
                        new Wording(
                                "",
                                Text.some(part.switches()) + (isOne ? " has" : " have") + " been gone since "
                                        + since(part.border())
                                        + (part.behind().isEmpty()
                                                ? ""
                                                : ", with "
                                                        + Text.count(
                                                                part.behind().size(), "other node") + " behind "
                                                        + (isOne ? "it" : "them"))
                                        + ". "
                                        + Text.count(near.size(), "link") + (near.size() == 1 ? " is" : " are")
                                        + " down: at "
                                        + Text.some(near) + AbsentParts.hostsBehind(List.of(part), fabric)),
                        near.size() == 1
                                ? "Check that cable, and the switch's power."
                                : "Check the switch's power first, then the cables.",
                        part.border())
                .perhapsIntended(true)
                .withActions(List.of(new Finding.Action(
                        near.get(0).id(), "Follow {} to its switch, and check that the switch has power.")));
    }

    private static List<Finding> hosts(List<CableHistory.Absent> cables, boolean isInGrace) {
        Map<String, List<CableHistory.Absent>> byHost = cables.stream()
                .collect(Collectors.groupingBy(
                        cable -> HostName.parse(cable.b().name())
                                .map(HostName::host)
                                .orElse(cable.b().id().node().toString()),
                        TreeMap::new,
                        Collectors.toList()));
        Severity severity = isInGrace ? Severity.INFO : Severity.WARNING;
        String advice = isInGrace
                ? "The host may be rebooting. If it does not come back soon, this becomes a warning."
                : "If the host is on, check its driver and both connectors.";
        if (byHost.size() > FEW_HOSTS) {
            List<String> switches = cables.stream()
                    .map(cable -> cable.a().name())
                    .distinct()
                    .sorted()
                    .toList();
            return List.of(AbsentParts.finding(
                            severity,
                            new Wording(
                                    "",
                                    "The links of " + byHost.size() + " hosts are down, the first since "
                                            + since(cables) + ": " + Text.some(List.copyOf(byHost.keySet())) + ", on "
                                            + Text.some(switches)),
                            isInGrace ? advice : "Check whether these hosts have power.",
                            cables)
                    .perhapsIntended(!isInGrace));
        }
        return byHost.entrySet().stream()
                .map(host -> {
                    List<CableHistory.Absent> own = host.getValue();
                    return AbsentParts.finding(
                                    severity,
                                    own.size() == 1
                                            ? linkDown(own.get(0))
                                            : new Wording(
                                                    host.getKey(),
                                                    "its links at "
                                                            + Text.some(own.stream()
                                                                    .map(CableHistory.Absent::a)
                                                                    .toList())
                                                            + " have been down since " + since(own)),
                                    advice,
                                    own)
                            .perhapsIntended(!isInGrace)
                            .withActions(isInGrace ? List.of() : List.of(new Finding.Action(null, RESEAT)));
                })
                .toList();
    }

    private static Instant since(List<CableHistory.Absent> cables) {
        return cables.stream()
                .map(CableHistory.Absent::since)
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .truncatedTo(ChronoUnit.SECONDS);
    }
}
