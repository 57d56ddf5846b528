package org.ibscope.fabric.graph;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;
import org.ibscope.mad.NodeType;

/** Guesses where a switch's port would lead, from the ports of that number on the other switches of its tier. */
public final class LikePorts {
    private final Tiers tiers;
    private final Map<Integer, List<Node>> byTier;

    public LikePorts(Fabric fabric, Tiers tiers) {
        this.tiers = tiers;
        byTier = fabric.nodes(NodeType.SWITCH).stream().collect(Collectors.groupingBy(tiers::tier));
    }

    List<Node> inTier(int tier) {
        return byTier.getOrDefault(tier, List.of());
    }

    /**
     * The tier that a port probably leads to. Empty if it probably leads to a host.
     *
     * @param isSilent whether a port's link is up while its far end does not answer
     */
    public Optional<Integer> farTier(Node node, int number, Predicate<Port> isSilent) {
        int tier = tiers.tier(node);
        List<Port> alike = inTier(tier).stream()
                .filter(other -> other.portCount() == node.portCount())
                .map(other -> other.port(number))
                .filter(Objects::nonNull)
                .toList();
        List<Port> cabled = alike.stream().filter(each -> each.peer() != null).toList();
        // The same port silent on every switch of a tier is no coincidence.
        if (cabled.isEmpty() && tier == 0 && alike.stream().filter(isSilent).count() > 1) {
            return Optional.of(1);
        }
        List<Port> witnesses = !cabled.isEmpty()
                ? cabled
                : node.ports().stream()
                        .filter(each -> each.peer() != null)
                        .min(Comparator.comparingInt(each -> Math.abs(each.number() - number)))
                        .stream()
                        .toList();
        return witnesses.stream()
                .map(each -> requireNonNull(each.peer()).node())
                .collect(Collectors.groupingBy(
                        far -> far.isSwitch() ? tiers.tier(far) : -1, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(far -> far >= 0);
    }
}
