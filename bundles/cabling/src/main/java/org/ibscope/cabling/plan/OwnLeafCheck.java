package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.shape.NodeNameIndex;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Whether one of this host's adapters is cabled as planned, for node-check. It asks only the switch at the other end. */
@Component
public final class OwnLeafCheck implements AdapterCheck {
    private final PlanCollector plans;

    @Activate
    public OwnLeafCheck(@Reference FabricFiles files) {
        plans = new PlanCollector(files);
    }

    @Override
    public Set<String> ids() {
        return Set.of(CablingCheck.ID);
    }

    @Override
    public List<Setting> options() {
        return List.of(PlanCollector.PLAN);
    }

    @Override
    public Snapshot prepare(Snapshot snapshot) {
        return plans.prepare(snapshot);
    }

    @Override
    public Result check(Snapshot snapshot, Collector.Context context) {
        Optional<CablingPlan> plan = PlanCollector.plan(snapshot);
        if (plan.isEmpty()) {
            return new Result(Map.of(), List.of());
        }
        Port own = requireNonNull(snapshot.fabric().origin());
        NodeNameIndex ownNames = new NodeNameIndex(snapshot.fabric());
        List<PlannedCable.End> planned = plan.get().cables().stream()
                .flatMap(PlannedCable::bothWays)
                .filter(cable -> is(cable.a().device(), own, ownNames))
                // A plan that names only the host may number its cables in any way.
                .filter(cable -> cable.a().port() == 0
                        || cable.a().port() == own.number()
                        || own.node().portCount() == 1)
                .map(PlannedCable::b)
                .toList();
        if (planned.isEmpty()) {
            return new Result(
                    Map.of(),
                    List.of(new Gap(
                            List.of(),
                            "the plan has no cable of " + own.node(),
                            "Add it to the plan, or leave the adapter out with --hca.")));
        }
        Fabric neighbour = neighbour(context.session(), own);
        Port found = requireNonNull(neighbour.origin());
        NodeNameIndex names = new NodeNameIndex(neighbour);
        boolean isRight = planned.stream()
                .anyMatch(end -> is(end.device(), found, names) && isPort(end, found, PortLabels.of(neighbour)));
        return new Result(
                isRight
                        ? Map.of()
                        : Map.of(
                                CablingCheck.ID,
                                List.of(new Finding(
                                        Severity.WARNING,
                                        own.node() + " is cabled to " + found + ", but the plan has "
                                                + Text.some(planned),
                                        "Move the cable to the planned port, or correct the plan.",
                                        List.of(own.id(), found.id())))),
                List.of(),
                cablesOfHost(plan.get(), own));
    }

    /** A plan may list a cable from both ends. */
    private static int cablesOfHost(CablingPlan plan, Port own) {
        Optional<String> host = PlannedDevice.of(own.node()).host();
        return (int) plan.cables().stream()
                .flatMap(PlannedCable::bothWays)
                .filter(cable ->
                        host.isPresent() && host.equals(cable.a().device().host()))
                .map(cable -> cable.toString().toLowerCase(Locale.ROOT))
                .distinct()
                .count();
    }

    /** By GUID, or by name for a device that has been replaced since the plan was saved. */
    private static boolean is(PlannedDevice device, Port port, NodeNameIndex names) {
        return port.node().guid().equals(device.guid())
                || port.guid().equals(device.guid())
                || (!HostName.isNameless(device.name())
                        && !names.find(device.name()).isEmpty());
    }

    /** A label that does not follow from the switch's model cannot be compared here. */
    private static boolean isPort(PlannedCable.End end, Port found, PortLabels labels) {
        try {
            return end.isOpen()
                    || (end.port() != 0 ? end.port() : labels.number(found.node(), end.label())) == found.number();
        } catch (InputException e) {
            return true;
        }
    }

    /** The node at the other end alone. Its origin is the cable's port. */
    private static Fabric neighbour(MadSession session, Port own) {
        Address address = Address.of(Route.LOCAL.then(own.number()));
        Data<NodeInfo> info = session.get(address, NodeInfo.LAYOUT, 0);
        int port = info.getInt(NodeInfo.LOCAL_PORT);
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(info)
                .description(session.get(address, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT))
                .port(port);
        return fabric.origin(new PortId(new Guid(info.get(NodeInfo.GUID)), port))
                .build();
    }
}
