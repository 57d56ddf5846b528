package org.ibscope.fabric.names;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The hosts on each switch, of all rails or of chosen ones. */
public final class HostsBySwitch {
    private final Map<Node, Set<String>> bySwitch = new HashMap<>();

    private final Consumer<String> warn;

    /** By host, the switch of each adapter. Empty if the user chose the rails. */
    private final Map<String, Map<String, Node>> cabled = new HashMap<>();

    /**
     * Finds the hosts.
     *
     * @param rails the names of the adapters to go by; empty for all
     * @param chosen the only adapters to list, with their hosts' names; empty for all
     * @param warn is told what is left out
     */
    public HostsBySwitch(Fabric fabric, Set<String> rails, Map<Guid, String> chosen, Consumer<String> warn) {
        this.warn = warn;
        List<String> nameless = new ArrayList<>();
        List<String> loose = new ArrayList<>();
        Set<String> adapters = new TreeSet<>(HostList.ORDER);
        Set<String> missing = new HashSet<>();
        for (Node node : fabric.nodes().stream()
                .filter(HostName::isHost)
                .filter(each -> chosen.isEmpty() || chosen.containsKey(each.guid()))
                .sorted(Comparator.comparing(Node::guid))
                .toList()) {
            List<Port> peers = node.ports().stream()
                    .map(Port::peer)
                    .filter(Objects::nonNull)
                    .filter(peer -> peer.node().isSwitch())
                    .toList();
            HostName name = HostName.of(node).orElse(null);
            if (name == null || peers.isEmpty()) {
                (peers.isEmpty() ? loose : nameless)
                        .add(node.guid() + " " + Text.quote(node.description().strip())
                                + (peers.isEmpty() ? "" : " on " + peers.get(0)));
                continue;
            }
            adapters.add(name.adapter());
            String host = chosen.getOrDefault(node.guid(), name.host());
            missing.add(host);
            if (rails.isEmpty()) {
                cabled.computeIfAbsent(host, unused -> new HashMap<>())
                        .putIfAbsent(
                                HostKinds.adapter(name.adapter()), peers.get(0).node());
            }
            if (rails.isEmpty() || rails.contains(name.adapter())) {
                peers.forEach(peer -> bySwitch.computeIfAbsent(peer.node(), unused -> new HashSet<>())
                        .add(host));
            }
        }
        warnOfLeftOut(nameless, "it names no host", "name no host; --node-name-map can name them");
        warnOfLeftOut(loose, "it is on no switch", "are on no switch");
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
        bySwitch.values().forEach(missing::removeAll);
        if (!missing.isEmpty()) {
            warn.accept("left out " + Text.count(missing.size(), "host") + " with no such adapter: "
                    + HostList.compress(missing));
        }
    }

    private void warnOfLeftOut(List<String> adapters, String ofOne, String ofSeveral) {
        if (!adapters.isEmpty()) {
            warn.accept("left out "
                    + (adapters.size() == 1
                            ? adapters.get(0) + ": " + ofOne
                            : adapters.size() + " adapters, such as " + adapters.get(0) + ": they " + ofSeveral));
        }
    }

    /** For a tree, in which a host should have one switch: that of the first rail, unless the user chose the rails. */
    public Map<Node, Set<String>> forTree() {
        if (cabled.isEmpty()) {
            warnOfSpread();
            return bySwitch;
        }
        Map<String, Integer> counts = new HashMap<>();
        cabled.values().forEach(own -> own.keySet().forEach(rail -> counts.merge(rail, 1, Integer::sum)));
        int most = Collections.max(counts.values());
        // Not simply the commonest, or the file would change whenever an adapter is down.
        Comparator<String> order = Comparator.comparing((String rail) -> 2 * counts.getOrDefault(rail, 0) <= most)
                .thenComparing(HostList.ORDER);
        String first = Collections.min(counts.keySet(), order);
        Map<Node, Set<String>> tree = new HashMap<>();
        cabled.forEach((host, own) -> tree.computeIfAbsent(
                        besideNeighbours(own, first)
                                .orElseGet(() -> Objects.requireNonNull(own.get(Collections.min(own.keySet(), order)))),
                        unused -> new HashSet<>())
                .add(host));
        return tree;
    }

    /** For a host that lacks a rail: that rail's switch among the hosts that are otherwise cabled like it, if they agree. */
    private Optional<Node> besideNeighbours(Map<String, Node> own, String rail) {
        if (own.containsKey(rail)) {
            return Optional.empty();
        }
        Set<Node> switches = on(own.values().iterator().next()).stream()
                .map(host -> cabled.getOrDefault(host, Map.of()))
                .filter(other -> other.entrySet().containsAll(own.entrySet()))
                .flatMap(other -> Stream.ofNullable(other.get(rail)))
                .collect(Collectors.toSet());
        return switches.stream().findAny().filter(any -> switches.size() == 1);
    }

    private void warnOfSpread() {
        long spread = bySwitch.values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(host -> host, Collectors.counting()))
                .values()
                .stream()
                .filter(count -> count > 1)
                .count();
        if (spread > 0) {
            warn.accept(
                    "listed " + Text.count(spread, "host") + " under several switches; without --hca, each has one");
        }
    }

    /** The hosts that share a set of leaves. */
    public HostGroups groups() {
        return HostGroups.of(bySwitch);
    }

    private Set<String> on(Node theSwitch) {
        return bySwitch.getOrDefault(theSwitch, Set.of());
    }
}
