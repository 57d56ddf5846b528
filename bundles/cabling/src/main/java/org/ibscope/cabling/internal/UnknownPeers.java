package org.ibscope.cabling.internal;

import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.NodeType;

/** What keeps a comparison with peers from being whole, though no gap tells of it. The peer that it hides may be the odd one. */
final class UnknownPeers {
    private static final Evidence BEHIND_LINK = Evidence.missing(
            "the link is up, but what is behind it is not known", "Read the fabric again, directly and in full.");
    private static final Evidence NO_DESCRIPTION = Evidence.missing(
            "the adapter has no description, so its host is not known",
            "Run rdma-ndd on the host, or name the adapter with --node-name-map.");
    private static final Evidence FACTORY_NAME = Evidence.exempt("the adapter does not name its host");

    private UnknownPeers() {}

    /** Adds the switch ports whose link leads nowhere. */
    static void addLinks(Coverage.Builder coverage, Fabric fabric, KnownCauses causes) {
        Set<PortId> inGaps =
                fabric.gaps().stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
        fabric.nodes(NodeType.SWITCH).stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() == null && port.hasLink())
                .map(Port::id)
                .filter(port -> !inGaps.contains(port) && causes.isUnread(port))
                .forEach(port -> coverage.add(port, BEHIND_LINK));
    }

    /** Adds those, and the adapters that belong to no known host. */
    static void addHosts(Coverage.Builder coverage, Fabric fabric, KnownCauses causes) {
        addLinks(coverage, fabric, causes);
        fabric.nodes().stream()
                .filter(node -> HostName.isHost(node) && HostName.of(node).isEmpty())
                .forEach(node -> coverage.add(
                        new PortId(node.guid(), 0), node.description().isBlank() ? NO_DESCRIPTION : FACTORY_NAME));
    }
}
