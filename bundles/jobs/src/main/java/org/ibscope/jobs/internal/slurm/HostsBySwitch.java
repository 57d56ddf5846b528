package org.ibscope.jobs.internal.slurm;

import java.util.ArrayList;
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
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The hosts on each switch, of all rails or of chosen ones. */
final class HostsBySwitch {
    private final Map<Node, Set<String>> bySwitch = new HashMap<>();

    private final Consumer<String> warn;
    private final String railAdvice;

    /** As for {@link SlurmFiles}. */
    HostsBySwitch(Fabric fabric, Set<String> rails, Map<Guid, String> chosen, Consumer<String> warn) {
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
        railAdvice = rails.isEmpty() && adapters.size() > 1 ? "; --hca picks a rail: " + choice : "";
    }

    private void warnOfLeftOut(List<String> adapters, String ofOne, String ofSeveral) {
        if (!adapters.isEmpty()) {
            warn.accept("left out "
                    + (adapters.size() == 1
                            ? adapters.get(0) + ": " + ofOne
                            : adapters.size() + " adapters, such as " + adapters.get(0) + ": they " + ofSeveral));
        }
    }

    /** For a tree, in which a host should have one switch. */
    void warnOfSpread() {
        long spread = bySwitch.values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(host -> host, Collectors.counting()))
                .values()
                .stream()
                .filter(count -> count > 1)
                .count();
        if (spread > 0) {
            warn.accept("listed " + Text.count(spread, "host") + " under several switches" + railAdvice);
        }
    }

    Set<String> on(Node theSwitch) {
        return bySwitch.getOrDefault(theSwitch, Set.of());
    }
}
