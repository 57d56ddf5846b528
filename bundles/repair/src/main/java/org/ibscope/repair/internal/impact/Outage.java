package org.ibscope.repair.internal.impact;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;

/**
 * What is to be taken out of a fabric whose planes are merged.
 *
 * @param cables all that go, the switches' included
 * @param ports those that the user named one by one, with a cable or without
 * @param names what the user named, as reports write it
 */
public record Outage(Set<Link> cables, Set<Node> switches, List<Port> ports, List<String> names) {
    /** The cable in a port. A port without a link has none to lose. */
    public static Outage of(Port port) {
        Link cable = Link.of(port);
        return new Outage(
                cable == null ? Set.of() : Set.of(cable),
                Set.of(),
                List.of(port),
                List.of(
                        cable != null
                                ? cable.toString()
                                : port + (port.hasLink() ? " (its far end does not answer)" : " (it has no link)")));
    }

    /** A topology file lists only the ports that have cables. */
    static Outage of(Node node, int number) {
        Port port = node.port(number);
        return port != null
                ? of(port)
                : new Outage(Set.of(), Set.of(), List.of(), List.of(node + " port " + number + " (it has no link)"));
    }

    /** A whole switch, or all cables of an adapter. */
    static Outage of(Node node) {
        return new Outage(
                node.ports().stream()
                        .flatMap(port -> Stream.ofNullable(Link.of(port)))
                        .collect(Collectors.toSet()),
                node.isSwitch() ? Set.of(node) : Set.of(),
                List.of(),
                List.of(node.toString()));
    }

    static Outage join(List<Outage> parts) {
        return new Outage(
                parts.stream().flatMap(part -> part.cables.stream()).collect(Collectors.toSet()),
                parts.stream().flatMap(part -> part.switches.stream()).collect(Collectors.toSet()),
                parts.stream().flatMap(part -> part.ports.stream()).toList(),
                parts.stream().flatMap(part -> part.names.stream()).distinct().toList());
    }
}
