package org.ibscope.adaptive.internal.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.adaptive.internal.port.PortVerdicts;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds devices whose adaptive routing is set up unlike the others', and groups that leave out uplinks. */
@Component
@Finds(kind = Finds.Kind.ROUTING, harm = Finds.Harm.FEWER_UPLINKS, onHost = false)
public final class AdaptiveRoutingCheck implements Check {
    private static final String ID = "adaptive-routing";
    private static final String SWEEP =
            "Check the subnet manager's settings for adaptive routing and its log, and have it sweep again.";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return Set.of(AdaptiveRouting.STATE_COLLECTOR, AdaptiveRouting.TABLE_COLLECTOR, PortVerdicts.COLLECTOR);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return switches(snapshot).isEmpty()
                ? Optional.of("not supported by these devices, or not read")
                : Optional.empty();
    }

    private static Map<Node, AdaptiveRouting.OfSwitch> switches(Snapshot snapshot) {
        Map<Node, AdaptiveRouting.OfSwitch> switches = new TreeMap<>(Comparator.comparing(Node::guid));
        snapshot.get(AdaptiveRouting.class)
                .ifPresent(read -> read.switches()
                        .forEach((guid, own) -> Optional.ofNullable(
                                        snapshot.fabric().node(guid))
                                .filter(Node::isSwitch)
                                .ifPresent(node -> switches.put(node, own))));
        return switches;
    }

    private static PortVerdicts ports(Snapshot snapshot) {
        return snapshot.get(PortVerdicts.class).orElse(PortVerdicts.NONE);
    }

    private static boolean isOn(AdaptiveRouting.OfSwitch own) {
        return own.state() == AdaptiveRouting.State.ON;
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Coverage.Builder coverage = new Coverage.Builder("device");
        Map<Node, AdaptiveRouting.OfSwitch> switches = switches(snapshot);
        switches.forEach((node, own) -> coverage.add(
                new PortId(node.guid(), 0),
                own.problem().isEmpty() && own.state() != AdaptiveRouting.State.UNREAD
                        ? Evidence.JUDGED
                        : Evidence.missing(own.problem().isEmpty() ? "its state was not read" : own.problem(), "")));
        if (switches.values().stream().anyMatch(AdaptiveRoutingCheck::isOn)) {
            PortVerdicts read = ports(snapshot);
            Map<Port, Integer> masks = adapterMasks(snapshot);
            if (snapshot.get(PortVerdicts.class).isPresent()) {
                adapters(snapshot)
                        .forEach(port -> coverage.add(
                                port.id(),
                                masks.containsKey(port)
                                        ? Evidence.JUDGED
                                        : read.answers().containsKey(port.id())
                                                ? Evidence.exempt("this model reports no out-of-order mask")
                                                : read.withoutAnswer(port, ID)));
            }
        }
        return coverage.build();
    }

    /** The subnet manager sets a port's mask before it makes the port active. */
    private static Stream<Port> adapters(Snapshot snapshot) {
        return PortVerdicts.subjects(snapshot.fabric()).stream()
                .filter(port -> HostName.isHost(port.node()) && (port.info() == null || port.isActive()));
    }

    /** An adapter that has no such mask says 0. So 0 counts only where at least half of its model have another. */
    private static Map<Port, Integer> adapterMasks(Snapshot snapshot) {
        PortVerdicts read = ports(snapshot);
        Map<Port, Integer> masks = new LinkedHashMap<>();
        adapters(snapshot)
                .forEach(port -> Optional.ofNullable(read.answers().get(port.id()))
                        .ifPresent(said -> masks.put(port, said.outOfOrderLevels())));
        Function<Port, Long> model = port -> port.node().info().get(NodeInfo.DEVICE_ID);
        Map<Long, Integer> lead = new HashMap<>();
        masks.forEach((port, mask) -> lead.merge(model.apply(port), mask == 0 ? -1 : 1, Integer::sum));
        masks.entrySet().removeIf(each -> each.getValue() == 0 && lead.getOrDefault(model.apply(each.getKey()), 0) < 0);
        return masks;
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Map<Node, AdaptiveRouting.OfSwitch> switches = switches(snapshot);
        Map<Node, Integer> masks = new LinkedHashMap<>();
        switches.forEach((node, own) -> {
            if (isOn(own)) {
                masks.put(node, own.serviceLevels());
            }
        });
        if (masks.isEmpty()) {
            return List.of();
        }
        Tiers tiers = Tiers.of(snapshot.fabric());
        Map<Port, Integer> adapters = adapterMasks(snapshot);
        int usual = usual(masks.values(), adapters.values());
        List<Finding> findings = new ArrayList<>(off(switches, masks.keySet(), tiers));
        masks.forEach((node, mask) -> {
            if (mask != usual) {
                findings.add(about(
                                List.of(node),
                                "it routes " + levels(mask) + " adaptively, and other switches " + levels(usual))
                        .about("SL mask"));
            }
        });
        findings.addAll(outOfOrder(adapters, usual));
        findings.addAll(new UnusedUplinks(snapshot.fabric(), tiers, ports(snapshot)).find(switches));
        return findings;
    }

    /** The mask of most switches. The adapters break a tie. */
    private static int usual(Collection<Integer> switches, Collection<Integer> adapters) {
        return Collections.max(
                Set.copyOf(switches),
                Comparator.<Integer>comparingInt(mask -> Collections.frequency(switches, mask))
                        .thenComparingInt(mask -> Collections.frequency(adapters, mask))
                        .thenComparingInt(mask -> mask));
    }

    /** Tiers above the highest that has it on only send down, so a site may well leave them off. */
    private static List<Finding> off(Map<Node, AdaptiveRouting.OfSwitch> switches, Set<Node> on, Tiers tiers) {
        int top = on.stream().mapToInt(tiers::tier).max().orElse(0);
        List<Node> off = switches.entrySet().stream()
                .filter(each ->
                        each.getValue().state() == AdaptiveRouting.State.OFF && tiers.tier(each.getKey()) <= top)
                .map(Map.Entry::getKey)
                .toList();
        String problem = "adaptive routing is off, while it is on in " + Text.count(on.size(), "other switch");
        return (off.size() > on.size() ? Stream.of(off) : off.stream().map(List::of))
                .map(nodes -> about(nodes, problem))
                .toList();
    }

    private static Finding about(List<Node> nodes, String problem) {
        return new Finding(
                Severity.WARNING,
                new Wording(Text.some(nodes), problem),
                SWEEP,
                nodes.stream().map(node -> new PortId(node.guid(), 0)).toList());
    }

    /** A mask that most adapters share is one setting, and so one finding. */
    private static List<Finding> outOfOrder(Map<Port, Integer> adapters, int usual) {
        Map<Integer, List<Port>> byMask = new TreeMap<>();
        adapters.forEach((port, mask) ->
                byMask.computeIfAbsent(mask, unused -> new ArrayList<>()).add(port));
        byMask.remove(usual);
        List<Finding> findings = new ArrayList<>();
        byMask.forEach((mask, ports) -> (2 * ports.size() > adapters.size()
                        ? Stream.of(ports)
                        : ports.stream().map(List::of))
                .forEach(some -> findings.add(new Finding(
                        Severity.WARNING,
                        new Wording(
                                Text.some(some),
                                "out-of-order delivery is on for " + levels(mask) + ", but the switches route "
                                        + levels(usual) + " adaptively"),
                        SWEEP + " If the adapter keeps its mask, compare its firmware and settings with the others'.",
                        some.stream().map(Port::id).toList()))));
        return findings;
    }

    /** "SL 0-3,7". */
    private static String levels(int mask) {
        BitSet levels = BitSet.valueOf(new long[] {mask});
        List<String> ranges = new ArrayList<>();
        for (int first = levels.nextSetBit(0); first >= 0; first = levels.nextSetBit(levels.nextClearBit(first))) {
            int last = levels.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return mask == 0 ? "no SL" : "SL " + String.join(",", ranges);
    }
}
