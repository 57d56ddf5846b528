package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.graph.SilentSwitches;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;
import org.ibscope.util.Text;

/** Names the nodes behind silent links, by what serve saw there before. */
final class SilentNodes {
    /** More silent hosts than this are one finding. */
    private static final int FEW = 4;

    private static final String KEYS =
            " If the subnet uses M_Keys, give them with --keys or -y: a node also stays silent when the key is wrong.";

    private SilentNodes() {}

    /** {@code silent} has the ports whose links are up and lead to no answer. */
    static List<Finding> name(Set<PortId> silent, CableHistory history, Fabric fabric) {
        Map<Boolean, Map<Guid, List<CableHistory.Absent>>> byNode =
                Map.of(true, new LinkedHashMap<>(), false, new LinkedHashMap<>());
        Map<Guid, String> names = new HashMap<>();
        for (CableHistory.Absent cable : history.absent()) {
            cable.ends().stream()
                    .filter(end -> silent.contains(end.id()))
                    .limit(1)
                    .map(cable::other)
                    .filter(far -> fabric.node(far.id().node()) == null)
                    .forEach(far -> {
                        names.put(far.id().node(), far.name());
                        Objects.requireNonNull(byNode.get(far.isSwitch()))
                                .computeIfAbsent(far.id().node(), unused -> new ArrayList<>())
                                .add(cable);
                    });
        }
        List<AbsentParts.Part> parts = AbsentParts.of(history, fabric);
        List<Finding> findings = new ArrayList<>();
        Stream.of(true, false).forEach(areSwitches -> {
            Map<Guid, List<CableHistory.Absent>> nodes = Objects.requireNonNull(byNode.get(areSwitches));
            List<List<Guid>> groups = nodes.size() > FEW
                    ? List.of(List.copyOf(nodes.keySet()))
                    : nodes.keySet().stream().map(List::of).toList();
            for (List<Guid> group : groups) {
                List<CableHistory.Absent> cables = group.stream()
                        .flatMap(node -> Objects.requireNonNull(nodes.get(node)).stream())
                        .toList();
                String behind = AbsentParts.hostsBehind(
                        parts.stream()
                                .filter(part -> !Collections.disjoint(part.border(), cables))
                                .toList(),
                        fabric);
                findings.add(
                        finding(group.stream().map(names::get).sorted().toList(), areSwitches, cables, silent, behind));
            }
        });
        return findings;
    }

    private static Finding finding(
            List<String> names,
            boolean areSwitches,
            List<CableHistory.Absent> cables,
            Set<PortId> silent,
            String behind) {
        List<CableHistory.End> near = cables.stream()
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> silent.contains(end.id()))
                .toList();
        boolean isOne = names.size() == 1;
        return AbsentParts.finding(
                        Severity.ERROR,
                        new Wording(
                                "",
                                (isOne
                                                ? names.get(0) + " does not answer"
                                                : Text.count(names.size(), areSwitches ? "switch" : "node")
                                                        + " do not answer (" + Text.some(names) + ")")
                                        + ": " + Text.count(near.size(), "link") + " to " + (isOne ? "it" : "them")
                                        + (near.size() == 1 ? " is" : " are") + " up, from " + Text.some(near)
                                        + (areSwitches
                                                ? ". Nodes that are reached only through "
                                                        + (isOne ? "this switch" : "them") + " could not be read"
                                                        + behind
                                                : "")),
                        (isOne
                                        ? "See whether it has hung, and reset it."
                                        : "See whether they have hung, and what they have in common.")
                                + KEYS,
                        cables)
                .withActions(SilentSwitches.reset(near.get(0).id()));
    }
}
