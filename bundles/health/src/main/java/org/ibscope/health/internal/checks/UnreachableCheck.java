package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.SilentSwitches;
import org.ibscope.fabric.watch.CableHistory;
import org.osgi.service.component.annotations.Component;

/** Reports whatever the scan or a collector could not read, unless another check has its cause. */
@Component
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.UNREACHABLE)
public final class UnreachableCheck implements Check {

    @Override
    public String id() {
        return "unreachable";
    }

    @Override
    public int priority() {
        return 3;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.complete() && !PortInfos.areIn(snapshot.fabric())
                ? Optional.of("a topology file does not list what did not answer; a snapshot does")
                : Optional.empty();
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Set<PortId> inGaps =
                snapshot.gaps().stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
        Evidence unknown = Evidence.missing("a link is up, and nothing tells what is behind it", "Scan again.");
        return Coverage.ofNodes(
                "node",
                snapshot.fabric().nodes(),
                node -> node.isSwitch()
                                && node.ports().stream()
                                        .anyMatch(port ->
                                                port.peer() == null && port.isActive() && !inGaps.contains(port.id()))
                        ? unknown
                        : Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Gap> gaps = snapshot.distinctGaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.UNREAD || gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .toList();
        Set<PortId> silent = gaps.stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .flatMap(gap -> gap.ports().stream())
                .collect(Collectors.toSet());
        List<Finding> named = snapshot.get(CableHistory.class)
                .filter(any -> !silent.isEmpty())
                .map(history -> SilentNodes.name(silent, history, snapshot.fabric()))
                .orElse(List.of());
        Set<PortId> known =
                named.stream().flatMap(finding -> finding.ports().stream()).collect(Collectors.toSet());
        return Stream.concat(
                        named.stream(),
                        SilentSwitches.describe(
                                snapshot.fabric(),
                                gaps.stream()
                                        .filter(gap -> gap.cause() != Gap.Cause.SILENT_NEIGHBOR
                                                || !known.containsAll(gap.ports()))
                                        .toList())
                                .stream())
                .toList();
    }
}
