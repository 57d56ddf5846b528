package org.ibscope.reach.internal.pair;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.mad.Lid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * What one of the command's arguments stands for.
 *
 * @param ports those in all subnets; none if it is not in the fabric
 * @param isWholeHost whether the user named a host, and not one of its adapters
 */
record Party(String text, List<Port> ports, boolean isWholeHost) {
    /** @throws InputException if the text names a switch, or is nothing like the names of the fabric's hosts */
    static Party find(String text, List<Fabric> fabrics) {
        List<Node> nodes = fabrics.stream()
                .filter(fabric -> NodeFinder.has(fabric, text))
                .flatMap(fabric -> NodeFinder.all(fabric, text).stream())
                .toList();
        if (nodes.isEmpty() && !isLikeAHost(text, fabrics)) {
            // This throws, with the usual words.
            NodeFinder.all(fabrics.get(0), text);
        }
        if (!nodes.stream().allMatch(HostName::isHost)) {
            throw new InputException(
                    Text.quote(text) + " is not a host or an adapter. For the route to a switch, use ibtracert");
        }
        if (nodes.stream()
                        .map(node ->
                                HostName.of(node).<Object>map(HostKinds::host).orElse(node))
                        .distinct()
                        .count()
                > 1) {
            // So does this.
            NodeFinder.one(nodes, text);
        }
        List<Port> all = nodes.stream()
                .sorted(Comparator.comparing(Node::name, HostList.ORDER))
                .flatMap(node -> node.ports().stream())
                .toList();
        List<Port> named = fabrics.stream()
                .flatMap(fabric -> new PortIndex(fabric).find(text).stream())
                .toList();
        List<Port> addressed = named.size() == 1 ? named : List.of();
        List<Port> cabled = all.stream().filter(port -> port.peer() != null).toList();
        boolean isWholeHost = nodes.stream()
                .flatMap(node -> HostName.of(node).stream())
                .anyMatch(name -> HostKinds.host(name).equals(HostKinds.key(text.strip())));
        return new Party(
                text, !addressed.isEmpty() && !isWholeHost ? addressed : cabled.isEmpty() ? all : cabled, isWholeHost);
    }

    /** No scan finds a host whose link is down. Only its name tells that from a slip of the hand. */
    private static boolean isLikeAHost(String text, List<Fabric> fabrics) {
        return Lid.isName(text)
                && PortIndex.guid(text).isEmpty()
                && HostName.parse(text.replace(':', ' '))
                        .filter(name -> like(name, fabrics).findAny().isPresent())
                        .isPresent();
    }

    /** The adapters of the hosts that are named like one. */
    static Stream<HostName> like(HostName name, List<Fabric> fabrics) {
        String family = HostKinds.family(name);
        return fabrics.stream()
                .flatMap(fabric -> fabric.nodes().stream())
                .flatMap(node -> HostName.of(node).stream())
                .filter(other -> HostKinds.family(other).equals(family));
    }

    Optional<HostName> name() {
        return ports.stream().findFirst().flatMap(port -> HostName.of(port.node()));
    }
}
