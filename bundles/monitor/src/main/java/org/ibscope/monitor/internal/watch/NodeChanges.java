package org.ibscope.monitor.internal.watch;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.util.Text;

/** The nodes that one scan has and the one before did not, and the reverse. */
final class NodeChanges {
    /** More than this many at once have one cause, and are one event. */
    private static final int MANY = 20;

    private NodeChanges() {}

    /** A change that only a flapping cable explains is no event, and nor is one of the nodes that have been {@code told} of. */
    static List<Event> between(Fabric before, Fabric after, Set<Guid> flapping, Set<Guid> told) {
        return Stream.concat(
                        events(
                                "node-gone",
                                before,
                                after,
                                after.complete() ? "left the fabric" : "can no longer be reached",
                                flapping,
                                told),
                        events("node-new", after, before, "joined the fabric", flapping, told))
                .toList();
    }

    private static Stream<Event> events(
            String type, Fabric having, Fabric lacking, String what, Set<Guid> flapping, Set<Guid> told) {
        List<Node> nodes = having.nodes().stream()
                .filter(node -> lacking.node(node.guid()) == null && !told.contains(node.guid()))
                .sorted(Comparator.comparing((Node node) -> !node.isSwitch()).thenComparing(Node::name))
                .toList();
        Set<Guid> behind = nodes.stream()
                .filter(node -> flapping.contains(node.guid()))
                .flatMap(node -> Stream.concat(
                        Stream.of(node),
                        node.ports().stream()
                                .flatMap(port -> Stream.ofNullable(port.peer()))
                                .map(Port::node)))
                .map(Node::guid)
                .collect(Collectors.toSet());
        if (nodes.stream().map(Node::guid).allMatch(behind::contains)) {
            return Stream.empty();
        }
        return (nodes.size() > MANY ? Stream.of(nodes) : nodes.stream().map(List::of))
                .map(group -> Event.of(
                        type,
                        Text.some(group) + " " + what,
                        group.stream().map(node -> new PortId(node.guid(), 0)).toList(),
                        having));
    }
}
