package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.util.Text;

/** The labels of the open findings. They are made once for a finding, since to Prometheus each change is a new alert. */
final class AlertLabels {
    private record Made(Finding first, Labels labels) {}

    private Map<Long, Made> byId = Map.of();

    /** By the findings' ids. */
    synchronized Map<Long, Labels> of(List<OpenFinding> open, Fabric fabric) {
        Map<Long, Made> known = new HashMap<>();
        for (OpenFinding each : open) {
            Made made = byId.get(each.id());
            made = made != null && made.first.equals(each.first())
                    ? made
                    : new Made(each.first(), make(each.check(), each.first(), fabric));
            known.put(each.id(), made);
        }
        byId = known;
        return known.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().labels));
    }

    private static Labels make(String check, Finding finding, Fabric fabric) {
        Labels labels = Labels.of(
                "check",
                check,
                "severity",
                finding.severity().toString(),
                "message",
                Text.printable(finding.message()),
                "advice",
                Text.printable(finding.adviceInReport()));
        List<PortId> ports = finding.ports();
        if (ports.isEmpty()) {
            return labels;
        }
        PortId port = ports.get(0);
        Optional<PortId> peer = ports.size() == 2
                ? Optional.of(ports.get(1))
                : Optional.ofNullable(ports.size() == 1 ? fabric.port(port) : null)
                        .map(Port::peer)
                        .map(Port::id);
        Function<PortId, String> name = id -> finding.formerName(id)
                .filter(any -> fabric.node(id.node()) == null)
                .map(node -> node + " port " + id.port())
                .orElseGet(() -> fabric.name(id));
        return labels.merge(Labels.of(
                "guid",
                port.node().toString(),
                "port",
                Integer.toString(port.port()),
                "where",
                name.apply(port),
                "peer",
                peer.map(name).orElse(""),
                "host",
                Stream.concat(Stream.of(port), peer.stream())
                        .map(id -> host(id, finding, fabric))
                        .filter(host -> !host.isEmpty())
                        .findFirst()
                        .orElse("")));
    }

    /** Of the nodes that are out of sight, only a host has a name with an adapter in it. */
    private static String host(PortId port, Finding finding, Fabric fabric) {
        Node node = fabric.node(port.node());
        return node != null
                ? host(node)
                : finding.formerName(port)
                        .flatMap(HostName::parse)
                        .filter(name -> !name.adapter().isEmpty())
                        .map(HostName::host)
                        .orElse("");
    }

    /** Empty for a switch, and for an adapter whose description names no host. */
    static String host(Node node) {
        return HostName.of(node).map(HostName::host).orElse("");
    }
}
