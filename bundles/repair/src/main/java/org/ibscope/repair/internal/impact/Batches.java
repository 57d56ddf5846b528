package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.UpDownReach;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** Switches in batches that can be taken out one after another. */
final class Batches {
    private final Snapshot snapshot;
    private final Planes planes;
    private final Impact now;
    private final int percent;
    private final List<UplinkLoss> uplinks;
    private final UpDownReach reach;

    /** Of all switches with hosts. */
    private final LeafPairs pairs;
    /** The switches that fit no batch, and why. */
    private final Map<Node, String> unsafe = new LinkedHashMap<>();

    private final BatchSearch.Split<Node> split;

    /** Every switch keeps {@code percent} of its full uplinks, and at least one. */
    Batches(Snapshot snapshot, Set<Node> switches, int percent) {
        this.snapshot = snapshot;
        this.percent = percent;
        planes = Planes.of(snapshot.fabric());
        now = Impact.of(snapshot, outage(List.of()));
        reach = new UpDownReach(now.fabric(), now.tiers(), now.isDown());
        pairs = new LeafPairs(
                now.hostPorts()
                        .map(port -> requireNonNull(port.peer()).node())
                        .filter(Node::isSwitch)
                        .distinct()
                        .toList(),
                now.tiers(),
                reach);
        // The switches of a batch keep their share too, so that each has uplinks when it comes back.
        uplinks = UplinkLoss.of(
                now.fabric(),
                now.tiers(),
                IsolatedCables.of(snapshot),
                now.isDown(),
                new Outage(outage(switches).cables(), Set.of(), List.of(), List.of()));
        List<Node> sorted = switches.stream()
                .sorted(Comparator.comparingInt((Node node) -> -now.tiers().tier(node))
                        .thenComparing(Node::toString, HostList.ORDER))
                .toList();
        Set<BatchSearch.Limit<Node>> limits = new LinkedHashSet<>(hostLimits(switches));
        for (UplinkLoss loss : uplinks) {
            Map<Node, Integer> cables = new HashMap<>();
            loss.before().cables().stream()
                    .flatMap(cable -> cable.ends().stream())
                    .map(Port::node)
                    .filter(far -> !far.equals(loss.node()) && switches.contains(far))
                    .forEach(far -> cables.merge(far, 1, Integer::sum));
            int spare = loss.before().count() - Math.max(1, (loss.full() * percent + 99) / 100);
            cables.forEach((far, count) -> {
                if (count > spare) {
                    unsafe.putIfAbsent(
                            far,
                            "it would leave " + loss.node() + " with "
                                    + (loss.before().count() - count) + " of " + loss.full() + " uplinks");
                }
            });
            limits.add(new BatchSearch.Limit<>(cables, spare));
        }
        split = split(sorted, limits);
    }

    /** Looking for what is cut off is costly, and the limits alone mostly give batches that cut nothing off. */
    private BatchSearch.Split<Node> split(List<Node> switches, Set<BatchSearch.Limit<Node>> limits) {
        List<Node> left = new ArrayList<>(switches);
        left.removeAll(unsafe.keySet());
        BatchSearch.Split<Node> quick = BatchSearch.split(left, limits, null);
        if (quick.groups().stream().allMatch(this::isHarmless)) {
            return quick;
        }
        // All, since a harmless batch may hide a switch that is unsafe without the leaves that go with it.
        left.stream().filter(node -> !isHarmless(List.of(node))).forEach(node -> unsafe.put(node, harm(node)));
        left.removeAll(unsafe.keySet());
        return BatchSearch.split(left, limits, this::isHarmless);
    }

    private static Outage outage(Collection<Node> switches) {
        return Outage.join(switches.stream().map(Outage::of).toList());
    }

    /** A host with several leaves keeps one of them. */
    private List<BatchSearch.Limit<Node>> hostLimits(Set<Node> switches) {
        Map<Set<String>, Map<Node, Integer>> leaves = new HashMap<>();
        now.hostPorts()
                .forEach(port -> leaves.computeIfAbsent(Impact.names(Stream.of(port)), unused -> new HashMap<>())
                        .put(requireNonNull(port.peer()).node(), 1));
        return leaves.values().stream()
                .filter(own -> own.size() > 1 && switches.containsAll(own.keySet()))
                .map(own -> new BatchSearch.Limit<>(own, own.size() - 1))
                .toList();
    }

    /** Whether it cuts off nothing but the hosts' cables that end in it. The search asks this thousands of times. */
    private boolean isHarmless(List<Node> batch) {
        Set<Node> gone = Set.copyOf(batch);
        List<Node> leaves =
                pairs.leaves().stream().filter(leaf -> !gone.contains(leaf)).toList();
        LeafPairs left = leaves.size() == pairs.leaves().size() ? pairs : new LeafPairs(leaves, now.tiers(), reach);
        return Stream.of(left.lost(reach.without(batch))).allMatch(BitSet::isEmpty)
                && planeLost(batch).isEmpty();
    }

    /** Why a switch is not harmless. */
    private String harm(Node node) {
        Outage outage = Outage.of(node);
        Set<String> hosts =
                Impact.names(CutOff.of(now.fabric(), now.tiers(), now.isDown(), outage, null).ports().stream()
                        .filter(port -> !outage.cables().contains(Link.of(port))));
        return planeLost(List.of(node))
                .filter(chip -> hosts.isEmpty())
                .map(chip -> "it would take the last uplink of the plane " + chip.description())
                .orElseGet(() -> "it would cut off " + HostList.compress(hosts));
    }

    private Optional<Node> planeLost(List<Node> batch) {
        // Only a switch of several chips can lose a plane.
        if (now.fabric().nodes().size() == snapshot.fabric().nodes().size()) {
            return Optional.empty();
        }
        Set<Link> cables = outage(batch).cables();
        return uplinks.stream()
                .flatMap(loss -> new UplinkLoss(
                                loss.node(),
                                loss.full(),
                                loss.before(),
                                loss.before().without(cables::contains))
                        .chipsCutOff(planes))
                .findFirst();
    }

    List<List<Node>> all() {
        return split.groups();
    }

    Map<Node, String> unsafe() {
        return unsafe;
    }

    /** A job fails if any of its adapters goes, so this has the hosts that keep another too. */
    String toDrain(List<Node> batch) {
        return HostList.compress(Impact.names(now.hostPorts()
                .filter(port -> HostName.isHost(port.node())
                        && batch.contains(requireNonNull(port.peer()).node()))));
    }

    private boolean cutsOffManager(List<Node> batch) {
        return Impact.of(snapshot, outage(batch)).cutsOffManager();
    }

    void print(PrintWriter out) {
        List<String> lines = new ArrayList<>();
        lines.add(
                all().isEmpty()
                        ? "No batch keeps " + percent + "% of every switch's uplinks and cuts no host off."
                        : all().size() + (all().size() == 1 ? " batch" : " batches") + ". Every switch keeps at least "
                                + percent + "% of its uplinks."
                                + (split.isFewest() ? "" : " Fewer batches may be possible."));
        for (int i = 0; i < all().size(); i++) {
            List<Node> batch = all().get(i);
            lines.add("Batch " + (i + 1) + ": "
                    + batch.stream().map(Node::toString).collect(Collectors.joining(", ")));
            String hosts = toDrain(batch);
            if (!hosts.isEmpty()) {
                lines.add("  Drain first: " + hosts);
            }
            if (cutsOffManager(batch)) {
                lines.add("  This cuts off the subnet manager. Have a standby elsewhere.");
            }
        }
        unsafe.forEach((node, why) -> lines.add("In no batch: " + node + ": " + why));
        lines.forEach(line -> out.print(Text.printable(line) + "\n"));
    }

    Json addTo(Json report) {
        return report.put("keepPercent", percent)
                .put("fewest", split.isFewest())
                .put(
                        "batches",
                        all().stream()
                                .map(batch -> batch.stream().map(Batches::json).toList()))
                .put("drain", all().stream().map(this::toDrain))
                .put("subnetManagerCutOff", all().stream().map(this::cutsOffManager))
                .put(
                        "unsafe",
                        unsafe.entrySet().stream()
                                .map(each -> json(each.getKey()).put("reason", each.getValue())));
    }

    private static Json json(Node node) {
        return Json.object().put("guid", node.guid()).put("description", node.description());
    }
}
