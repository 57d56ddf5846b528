package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.PlanComparison;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.osgi.service.component.annotations.Component;

/** Lists the ports that someone has disabled. The checks of cabling leave those to it. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class PortDisabledCheck implements Check {
    /** Some files list only the ports in use. A cable that is missing there is a finding of the other checks. */
    private static final Evidence NOT_LISTED = Evidence.exempt("the port is not listed, so it counts as empty");

    private static final Evidence NO_STATE =
            Evidence.missing("the port's state was not read", "Read the fabric again, directly and in full.");

    @Override
    public String id() {
        return "port-disabled";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.fabric().nodes().stream()
                        .flatMap(node -> node.ports().stream())
                        .anyMatch(port -> port.info() != null)
                ? Optional.empty()
                : Optional.of("a topology file has no port states; a snapshot does");
    }

    /** A port with a cable in sight is enabled, whether its state was read or not. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        Coverage.Builder coverage = new Coverage.Builder("port");
        for (Node node : snapshot.fabric().nodes(NodeType.SWITCH)) {
            for (int number = 1; number <= node.portCount(); number++) {
                Port port = node.port(number);
                if (port == null) {
                    coverage.add(new PortId(node.guid(), number), NOT_LISTED);
                } else {
                    coverage.add(port.id(), port.info() != null || port.peer() != null ? Evidence.JUDGED : NO_STATE);
                }
            }
        }
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        return Stream.concat(
                        isolated.cables().stream()
                                .map(cable -> isolated(
                                        cable, Planes.of(snapshot.fabric()).merged())),
                        byHand(snapshot, isolated).stream())
                .toList();
    }

    private static Finding isolated(IsolatedCables.Cable cable, Fabric fabric) {
        FarEnd far = cable.far();
        Node node = requireNonNull(fabric.node(cable.port().node()));
        return new Finding(
                        Severity.INFO,
                        fabric.name(cable.port()) + " is disabled: " + cable.account()
                                + (far == null ? "" : ". It leads to " + name(far, fabric)),
                        "Repair or replace the cable. Then run: ibscope restore "
                                + (node.toString().matches("[a-zA-Z][\\w./-]*") ? node : node.guid()) + " "
                                + cable.port().port(),
                        List.of(cable.port()))
                .expecting(far == null ? Map.of() : Map.of(cable.port(), far))
                .withAction("Replace {}, which is out of use.");
    }

    private static String name(FarEnd far, Fabric fabric) {
        Guid node = far.node();
        return node == null || fabric.node(node) == null
                ? far.description()
                : fabric.name(new PortId(node, far.port()));
    }

    private static List<Finding> byHand(Snapshot snapshot, IsolatedCables isolated) {
        Map<Node, List<Port>> disabled = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.isDisabled() && !isolated.has(port.id(), snapshot.fabric()))
                .collect(Collectors.groupingBy(Port::node, LinkedHashMap::new, Collectors.toList()));
        if (disabled.isEmpty()) {
            return List.of();
        }
        Map<PortId, FarEnd> farEnds = farEnds(snapshot);
        // A port that should have a cable matters more than one that was never in use.
        return disabled.values().stream()
                .map(ports -> finding(ports, farEnds, snapshot.fabric()))
                .sorted(Comparator.comparingInt(
                                (Finding finding) -> -finding.expected().size())
                        .thenComparing(Finding::message))
                .toList();
    }

    /** Where empty ports should lead: by the plan, and else by the pattern. */
    private static Map<PortId, FarEnd> farEnds(Snapshot snapshot) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        Map<PortId, FarEnd> farEnds = new HashMap<>();
        Leaves.groups(fabric, new KnownCauses(snapshot)).stream()
                .flatMap(group -> ShortLeaves.among(group).stream())
                .flatMap(leaf -> leaf.missing().stream())
                .forEach(uplink -> farEnds.putAll(uplink.farEnds()));
        ShortHosts.among(CabledHost.all(fabric)).stream()
                .flatMap(host -> MissingAdapter.of(host).stream())
                .forEach(adapter -> adapter.place().ifPresent(port -> farEnds.put(port, adapter.farEnd())));
        snapshot.get(PlanComparison.class).ifPresent(comparison -> farEnds.putAll(comparison.farEnds()));
        return farEnds;
    }

    private static Finding finding(List<Port> ports, Map<PortId, FarEnd> farEnds, Fabric fabric) {
        Port first = ports.get(0);
        StringBuilder message = new StringBuilder(first.node() + " "
                + PortWords.ports(ports.stream().map(Port::number).toList()) + (ports.size() == 1 ? " is" : " are")
                + " disabled");
        for (Port port : ports) {
            FarEnd far = farEnds.get(port.id());
            if (far != null) {
                message.append(ports.size() == 1 ? ". It" : ". Port " + port.number())
                        .append(" leads to ")
                        .append(name(far, fabric));
            }
        }
        return new Finding(
                        Severity.INFO,
                        message.toString(),
                        "Someone turned it off, perhaps for a repair. To turn it on: ibportstate LID PORT enable.",
                        ports.stream().map(Port::id).toList())
                .expecting(farEnds);
    }
}
