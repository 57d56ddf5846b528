package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Reach;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Asks each subnet manager for its state. Its key is neither sent nor kept. */
@Component
public final class SubnetManagerCollector implements Collector {
    static final String NAME = "subnet managers";

    /** For the metrics. {@link SubnetManagerComparison} tells of its changes. */
    private static final Quantity ROLE = Quantity.text(
                    "subnet_manager", "Whether the subnet manager at a port is master or standby.")
            .withoutDiff();

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Quantity> quantities() {
        return List.of(ROLE);
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<SubnetManagers.Manager> managers = new ArrayList<>();
        PortReader reader = context.reader(snapshot.fabric());
        snapshot.fabric().nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> hostsOne(port) && !hasTwin(port, snapshot))
                .forEach(port -> reader.ask(
                        port,
                        SmInfo.LAYOUT.builder().build(),
                        0,
                        info -> managers.add(new SubnetManagers.Manager(
                                port.id(), info.getInt(SmInfo.STATE), info.getInt(SmInfo.PRIORITY))),
                        // The kernel answers so where no program takes the question.
                        status -> status == MadHeader.BAD_ATTRIBUTE
                                && managers.add(new SubnetManagers.Manager(port.id(), SubnetManagers.NOT_ACTIVE, 0))));
        List<Gap> gaps = new ArrayList<>();
        reader.finish().forEach((port, cause) -> {
            boolean hung = reader.reach(port) == Reach.CLEAR;
            managers.add(
                    new SubnetManagers.Manager(port.id(), hung ? SubnetManagers.SILENT : SubnetManagers.UNREAD, 0));
            gaps.add(new Gap(
                    List.of(port.id()),
                    "the state of its subnet manager could not be read (" + cause + ")",
                    hung
                            ? "See whether that subnet manager has hung."
                            : "Packets to that port get lost. Look for errors on the way to it, and run again.",
                    hung ? Gap.Cause.OTHER_FAULT : Gap.Cause.UNREAD));
        });
        managers.sort(Comparator.comparing(SubnetManagers.Manager::port));
        return snapshot.with(SubnetManagers.class, new SubnetManagers(managers))
                .withGaps(gaps)
                .withMeasurements(managers.stream()
                        .filter(manager -> manager.state() == SmInfo.MASTER || manager.state() == SmInfo.STANDBY)
                        .map(manager ->
                                ROLE.at(manager.port(), manager.state() == SmInfo.MASTER ? "master" : "standby"))
                        .toList());
    }

    /** Of two nodes with one GUID, the one that a route leads to may not be the one that was read. */
    private static boolean hasTwin(Port port, Snapshot snapshot) {
        return snapshot.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.DUPLICATE_GUID)
                .anyMatch(gap -> port.node().ports().stream()
                        .map(Port::peer)
                        .anyMatch(peer -> peer != null && gap.ports().contains(peer.id())));
    }

    static boolean hostsOne(Port port) {
        Data<PortInfo> info = port.info();
        return info != null
                && (info.get(PortInfo.CAPABILITY_MASK) & (PortInfo.IS_SM | PortInfo.SM_DISABLED)) == PortInfo.IS_SM;
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(SubnetManagers.class)
                .map(managers -> Json.object()
                        .put(
                                "managers",
                                managers.all().stream()
                                        .map(manager -> Saved.port(manager.port())
                                                .put("state", manager.state() < 0 ? null : manager.state())
                                                .put("unread", manager.state() == SubnetManagers.UNREAD)
                                                .put("priority", manager.priority()))));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return snapshot.with(
                SubnetManagers.class,
                new SubnetManagers(saved.get("managers")
                        .items()
                        .map(manager -> new SubnetManagers.Manager(
                                Saved.portId(manager),
                                manager.get("state")
                                        .optional()
                                        .map(state -> state.number(15))
                                        .orElse(
                                                manager.get("unread")
                                                                .optional()
                                                                .filter(JsonInput::flag)
                                                                .isPresent()
                                                        ? SubnetManagers.UNREAD
                                                        : SubnetManagers.SILENT),
                                manager.get("priority").number(15)))
                        .toList()));
    }
}
