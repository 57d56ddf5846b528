package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.SavedLinks;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.osgi.service.component.annotations.Component;

/** Finds links that are up, but that the subnet manager has not made Active. */
@Component
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.LINK_DOWN, onHost = false)
public final class LinkStateCheck implements Check {
    private static final String ADVICE =
            "A link that has just come up needs one sweep. If the state does not change, see the subnet manager's log: it has failed to set the port up, or is not sweeping.";

    @Override
    public String id() {
        return "link-state";
    }

    @Override
    public int priority() {
        return 1;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(SavedLinks.class).isPresent()
                ? Optional.empty()
                : SkipReasons.portInfo(snapshot).or(() -> SkipReasons.subnetManager(snapshot));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        boolean isStated = snapshot.get(SavedLinks.class).isPresent();
        return Coverage.ofCables(snapshot.fabric(), cable -> isStated ? Evidence.JUDGED : PortInfos.atBothEnds(cable));
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Map<PortId, String> saved =
                snapshot.get(SavedLinks.class).orElse(SavedLinks.NONE).inactive();
        Predicate<Port> isStuck = port -> isStuck(port) || saved.containsKey(port.id());
        Set<Link> stuck = snapshot.fabric().links().stream()
                .filter(cable -> cable.ends().stream().anyMatch(isStuck))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Finding> findings = new ArrayList<>();
        Set<Link> explained = new HashSet<>();
        for (Node node : snapshot.fabric().nodes(NodeType.SWITCH)) {
            List<Link> cables =
                    node.ports().stream().map(Link::of).filter(Objects::nonNull).toList();
            if (cables.size() > 1 && stuck.containsAll(cables) && explained.addAll(cables)) {
                findings.add(new Finding(
                        Severity.ERROR,
                        new Wording(
                                node, "none of its " + cables.size() + " links is Active, so it carries no traffic"),
                        ADVICE,
                        List.of(new PortId(node.guid(), 0))));
            }
        }
        stuck.stream()
                .filter(cable -> !explained.contains(cable))
                .forEach(cable -> findings.add(Finding.on(
                        cable,
                        Severity.ERROR,
                        "stuck in "
                                + cable.ends().stream()
                                        .filter(isStuck)
                                        .map(end -> Optional.ofNullable(saved.get(end.id()))
                                                .orElseGet(() -> requireNonNull(end.info())
                                                        .text(PortInfo.STATE)))
                                        .distinct()
                                        .collect(Collectors.joining(" and "))
                                + ", so it carries no traffic",
                        ADVICE)));
        findings.addAll(withoutCable(snapshot));
        return findings;
    }

    /** A silent neighbour, or one with another's GUID, is why its link is stuck, and has a finding of its own. */
    private static List<Finding> withoutCable(Snapshot snapshot) {
        Set<PortId> explained = snapshot.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR || gap.cause() == Gap.Cause.DUPLICATE_GUID)
                .flatMap(gap -> gap.ports().stream())
                .collect(Collectors.toSet());
        return snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() == null && isStuck(port) && !explained.contains(port.id()))
                .map(port -> new Finding(
                        Severity.ERROR,
                        new Wording(
                                port,
                                "stuck in " + requireNonNull(port.info()).text(PortInfo.STATE)
                                        + ", so it carries no traffic. Its other end is not known"),
                        ADVICE,
                        List.of(port.id())))
                .toList();
    }

    static boolean isStuck(Port port) {
        Data<PortInfo> info = port.info();
        return info != null
                && (info.get(PortInfo.STATE) == PortInfo.INITIALIZE || info.get(PortInfo.STATE) == PortInfo.ARMED);
    }
}
