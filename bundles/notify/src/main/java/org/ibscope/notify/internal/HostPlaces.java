package org.ibscope.notify.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.mad.Guid;

/** Which host is at which port. It remembers, because a host that a fault has cut off is no longer in the scan. */
final class HostPlaces {
    private final Map<Guid, Map<Integer, String>> byNode = new HashMap<>();

    void learn(Fabric fabric) {
        for (Node node : fabric.nodes()) {
            for (Port port : node.ports()) {
                Port peer = port.peer();
                Port host = HostName.isHost(node) ? port : peer != null && HostName.isHost(peer.node()) ? peer : null;
                Map<Integer, String> own = byNode.computeIfAbsent(node.guid(), unused -> new HashMap<>());
                if (host != null) {
                    own.put(port.number(), AdapterList.host(host));
                } else if (peer != null) {
                    own.remove(port.number());
                }
            }
        }
    }

    Notice.Affected at(List<PortId> ports, Fabric fabric) {
        Set<String> hosts = new TreeSet<>(), nearby = new TreeSet<>();
        for (PortId port : ports) {
            Map<Integer, String> own = byNode.getOrDefault(port.node(), Map.of());
            String host = own.get(port.port());
            if (host != null) {
                hosts.add(host);
            } else {
                (port.port() == 0 || fabric.node(port.node()) == null ? hosts : nearby).addAll(own.values());
            }
        }
        nearby.removeAll(hosts);
        return new Notice.Affected(List.copyOf(hosts), List.copyOf(nearby));
    }
}
