package org.ibscope.fabric.graph;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Text;

/**
 * Tells which silent links lead to one switch. A node that never answered has no identity, so this goes by where the
 * links are: whether ports like them lead to switches, and in which direction.
 */
public final class SilentSwitches {
    /** More silent hosts than this have one cause, and are one finding. */
    private static final int MANY = 20;

    private final Tiers tiers;
    private final LikePorts likePorts;

    private SilentSwitches(Fabric fabric) {
        tiers = Tiers.of(fabric);
        likePorts = new LikePorts(fabric, tiers);
    }

    /** Gaps as people should read them: an error for each, but only one for the silent links that lead to one switch. */
    public static List<Finding> describe(Fabric fabric, List<Gap> gaps) {
        if (gaps.isEmpty()) {
            return List.of();
        }
        List<Gap> silent = gaps.stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .toList();
        List<Finding> findings = new ArrayList<>();
        Set<PortId> merged = new HashSet<>();
        SilentSwitches switches = new SilentSwitches(fabric);
        for (List<Port> ports : switches.among(silent.stream()
                .flatMap(gap -> gap.ports().stream())
                .map(fabric::port)
                .filter(Objects::nonNull)
                .toList())) {
            List<PortId> ids = ports.stream().map(Port::id).toList();
            merged.addAll(ids);
            int count = switches.count(ports);
            findings.add(new Finding(
                            Severity.ERROR,
                            (count == 1
                                    ? "A switch does not answer: %s to it are up, from %s. Nodes that are reached only through this switch could not be read"
                                            .formatted(Text.count(ports.size(), "link"), Text.some(ports))
                                    : "About %s switches do not answer: %s to them are up, from %s. Nodes that are reached only through them could not be read"
                                            .formatted(count, Text.count(ports.size(), "link"), Text.some(ports))),
                            "Follow one of these cables to the switch, and reset it. If the cables lead to several switches, reset each. If the subnet uses an M_Key, give it with -y or --keys: a switch also stays silent when the key is wrong.",
                            ids)
                    .withActions(reset(ids.get(0))));
        }
        List<Gap> others =
                silent.stream().filter(gap -> !merged.containsAll(gap.ports())).toList();
        if (others.size() > MANY) {
            List<PortId> ids =
                    others.stream().flatMap(gap -> gap.ports().stream()).toList();
            merged.addAll(ids);
            findings.add(new Finding(
                    Severity.ERROR,
                    ids.size() + " links are up, but what is behind them does not answer: at "
                            + Text.some(ids.stream().map(fabric::name).toList()),
                    others.get(0).advice(),
                    ids));
        }
        gaps.stream()
                .filter(gap -> gap.cause() != Gap.Cause.SILENT_NEIGHBOR || !merged.containsAll(gap.ports()))
                .forEach(gap ->
                        findings.add(new Finding(Severity.ERROR, fabric.describe(gap), gap.advice(), gap.ports())
                                .withActions(
                                        gap.cause() == Gap.Cause.SILENT_NEIGHBOR
                                                ? reset(gap.ports().get(0))
                                                : List.of())));
        return findings;
    }

    /** The work for a device that is silent behind a port. */
    public static List<Finding.Action> reset(PortId port) {
        return List.of(new Finding.Action(port, "Follow {} to the device that does not answer, and reset it."));
    }

    /**
     * Silent links that seem to lead to one switch, or to several in one tier.
     *
     * @param switches about how many
     */
    public record Group(List<Port> ports, int switches) {}

    /** The groups among some ports whose links are up and lead to no answer. */
    public static List<Group> groups(Fabric fabric, List<Port> silent) {
        SilentSwitches switches = new SilentSwitches(fabric);
        return switches.among(silent).stream()
                .map(ports -> new Group(ports, switches.count(ports)))
                .toList();
    }

    /** The sets of two or more ports that seem to lead to one switch each. */
    private List<List<Port>> among(List<Port> silent) {
        Set<Port> all = Set.copyOf(silent);
        Map<Integer, List<Port>> byFarTier = new TreeMap<>();
        for (Port port : silent) {
            if (port.node().isSwitch()) {
                farTier(port, all)
                        .ifPresent(tier -> byFarTier
                                .computeIfAbsent(tier, unused -> new ArrayList<>())
                                .add(port));
            }
        }
        return byFarTier.values().stream().filter(ports -> ports.size() > 1).toList();
    }

    /** How many switches it takes to hold these links, if none has more of them than a switch of its tier that answers. */
    private int count(List<Port> silent) {
        int far = farTier(silent.get(0), Set.copyOf(silent)).orElse(-1);
        Map<Integer, Long> links =
                silent.stream().collect(Collectors.groupingBy(port -> tiers.tier(port.node()), Collectors.counting()));
        return links.entrySet().stream()
                .mapToInt(near -> {
                    long most = likePorts.inTier(far).stream()
                            .mapToLong(node -> linksTo(node, near.getKey()))
                            .max()
                            .orElse(0);
                    return most == 0 ? 1 : (int) Math.max(1, near.getValue() / most);
                })
                .max()
                .orElse(1);
    }

    private long linksTo(Node node, int tier) {
        return node.ports().stream()
                .map(Port::peer)
                .filter(peer -> peer != null && peer.node().isSwitch() && tiers.tier(peer.node()) == tier)
                .count();
    }

    private Optional<Integer> farTier(Port port, Set<Port> silent) {
        return likePorts.farTier(port.node(), port.number(), silent::contains);
    }
}
