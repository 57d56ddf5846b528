package org.ibscope.discovery.internal.slurm;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The hosts on each switch, of all rails or of chosen ones. */
final class Hosts {
    private final Map<Node, Set<String>> bySwitch = new HashMap<>();

    /** @param rails the adapters' names; empty for all */
    Hosts(Fabric fabric, Set<String> rails, Consumer<String> warn) {
        Set<String> adapters = new TreeSet<>(HostList.ORDER);
        Set<String> missing = new HashSet<>();
        for (Node node : fabric.nodes().stream()
                .filter(HostName::isHost)
                .sorted(Comparator.comparing(Node::guid))
                .toList()) {
            List<Port> peers = node.ports().stream()
                    .map(Port::peer)
                    .filter(Objects::nonNull)
                    .filter(peer -> peer.node().isSwitch())
                    .toList();
            HostName name = HostName.of(node).orElse(null);
            if (name == null || peers.isEmpty()) {
                warn.accept("left out " + node.guid() + " "
                        + Text.quote(node.description().strip())
                        + (peers.isEmpty() ? ": it is on no switch" : " on " + peers.get(0) + ": it names no host"));
                continue;
            }
            adapters.add(name.adapter());
            missing.add(name.host());
            if (rails.isEmpty() || rails.contains(name.adapter())) {
                peers.forEach(peer -> bySwitch.computeIfAbsent(peer.node(), unused -> new HashSet<>())
                        .add(name.host()));
            }
        }
        String choice = adapters.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining(", "));
        rails.stream()
                .filter(rail -> !adapters.contains(rail))
                .sorted()
                .findFirst()
                .ifPresent(rail -> {
                    throw new InputException("no host has an adapter " + Text.quote(rail)
                            + (choice.isEmpty() ? "" : "; there are " + choice));
                });
        if (bySwitch.isEmpty()) {
            throw new InputException("no adapter on a switch names its host; name them with --node-name-map");
        }
        Map<String, Long> homes = bySwitch.values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(host -> host, Collectors.counting()));
        missing.removeAll(homes.keySet());
        if (!missing.isEmpty()) {
            warn.accept("left out " + Text.count(missing.size(), "host") + " with no such adapter: "
                    + HostList.compress(missing));
        }
        long spread = homes.values().stream().filter(count -> count > 1).count();
        if (spread > 0) {
            warn.accept("listed " + Text.count(spread, "host") + " under several switches"
                    + (rails.isEmpty() && adapters.size() > 1 ? "; --hca picks a rail: " + choice : ""));
        }
    }

    Set<String> on(Node theSwitch) {
        return bySwitch.getOrDefault(theSwitch, Set.of());
    }
}
