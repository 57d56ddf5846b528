package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Whether one of this host's adapters is cabled as planned, for node-check. */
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
            return Result.unjudged(ids(), Evidence.exempt("no plan"));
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
            return unproven(
                    "the plan has no cable of " + own.node(),
                    "Add it to the plan, or leave the adapter out with --hca.",
                    plan.get(),
                    own);
        }
        OwnCable cable = snapshot.get(OwnCable.class).orElse(null);
        if (cable == null) {
            return unproven("--plan could not be checked: the other end does not answer", "", plan.get(), own);
        }
        Port found = cable.farEnd();
        NodeNameIndex names = new NodeNameIndex(cable.fabric().part(found.node()::equals, any -> true));
        PortLabels labels = PortLabels.of(cable.fabric());
        String unknownLabel = null;
        for (PlannedCable.End end : planned) {
            try {
                if (is(end.device(), found, names) && isPort(end, found, labels)) {
                    return new Result(Map.of(), List.of(), cablesOfHost(plan.get(), own));
                }
            } catch (InputException e) {
                unknownLabel = "the plan's " + end + " cannot be compared: " + e.getMessage();
            }
        }
        if (unknownLabel != null) {
            return unproven(unknownLabel, "Give the port's number in the plan.", plan.get(), own);
        }
        Finding finding = new Finding(
                Severity.WARNING,
                own.node() + " is cabled to " + found + ", but the plan has " + Text.some(planned),
                "Move the cable to the planned port, or correct the plan.",
                List.of(own.id(), found.id()));
        return new Result(Map.of(CablingCheck.ID, List.of(finding)), List.of(), cablesOfHost(plan.get(), own));
    }

    private static Result unproven(String problem, String advice, CablingPlan plan, Port own) {
        return new Result(Map.of(), List.of(new Gap(List.of(), problem, advice)), cablesOfHost(plan, own));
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

    /** @throws InputException for a label that does not follow from the switch's model */
    private static boolean isPort(PlannedCable.End end, Port found, PortLabels labels) {
        return end.isOpen()
                || (end.port() != 0 ? end.port() : labels.number(found.node(), end.label())) == found.number();
    }
}
