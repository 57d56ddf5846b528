package org.ibscope.cabling.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.fabric.site.PlanNotes;
import org.ibscope.fabric.site.PlannedCables;
import org.ibscope.fabric.site.UnseenCables;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the files of --plan, and compares the fabric with them. */
@Component
public final class PlanCollector implements Collector {
    static final String NAME = "plan";

    static final Setting PLAN = Setting.file(
                    "plan",
                    "Compare the cabling with a topology, a snapshot, a CSV of both ends, or an NDT file. It may be repeated.")
            .repeatable()
            .forChecksOnly();

    private final FabricFiles files;

    /** One for each file. */
    private record Parts(List<CablingPlan> plans) {}

    /** Kept for serve, where a scan comes without the readings that run in the background. */
    private record ToldLabels(List<Measurement> values) {}

    @Activate
    public PlanCollector(@Reference FabricFiles files) {
        this.files = files;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Set<String> after() {
        return Set.of(PortLabels.COLLECTOR);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public List<Setting> options() {
        return List.of(PLAN);
    }

    /** Compares again with the labels that the switches have told an earlier collector. They win over the models'. */
    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        if (plan(snapshot).filter(CablingPlan::hasLabels).isEmpty()) {
            return snapshot;
        }
        List<Measurement> now = snapshot.measurements().of(PortLabels.READ);
        List<Measurement> told = !now.isEmpty()
                ? now
                : context.previous()
                        .flatMap(previous -> previous.get(ToldLabels.class))
                        .map(ToldLabels::values)
                        .orElse(List.of());
        return told.isEmpty() && snapshot.get(PlanComparison.class).isPresent()
                ? snapshot
                : compare(snapshot, PortLabels.of(Snapshot.of(snapshot.fabric()).withMeasurements(told)))
                        .with(ToldLabels.class, new ToldLabels(told));
    }

    /** In serve, the labels that a plan waits for come in the background. */
    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(1));
    }

    @Override
    public Snapshot prepare(Snapshot snapshot) {
        List<CablingPlan> parts = new ArrayList<>();
        for (Path file : PLAN.files(snapshot)) {
            CablingPlan part = read(file);
            if (part.cables().isEmpty()) {
                throw new InputException("the plan " + file + " has no cables"
                        + part.ignored().stream()
                                .findFirst()
                                .map(row -> row.line() == 0
                                        ? ""
                                        : ". Line " + row.line() + " is "
                                                + row.why().reason())
                                .orElse(""));
            }
            parts.add(part);
        }
        return parts.isEmpty() ? snapshot : snapshot.with(Parts.class, new Parts(List.copyOf(parts)));
    }

    /** A label that fits no port may yet be one that a switch tells. {@link #collect} then decides. */
    @Override
    public Snapshot load(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        PortLabels labels = PortLabels.of(snapshot);
        return plan(snapshot)
                        .filter(plan -> plan.hasLabels() && mayHaveOtherLabels(fabric) && !fits(plan, fabric, labels))
                        .isPresent()
                ? snapshot
                : loadSaved(snapshot);
    }

    @Override
    public Snapshot loadSaved(Snapshot snapshot) {
        return snapshot.get(Parts.class).isEmpty() ? snapshot : compare(snapshot, PortLabels.of(snapshot));
    }

    /** Quantum-3 has ports whose labels its model does not give. */
    private static boolean mayHaveOtherLabels(Fabric fabric) {
        PortLabels byModel = PortLabels.of(fabric);
        return fabric.nodes(NodeType.SWITCH).stream()
                .anyMatch(node -> NvidiaModels.isQuantum3(node.info())
                        || byModel.at(new PortId(node.guid(), 1)).isEmpty());
    }

    private static boolean fits(CablingPlan plan, Fabric fabric, PortLabels labels) {
        try {
            plan.numbered(plan.view(fabric), labels);
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private static Snapshot compare(Snapshot snapshot, PortLabels labels) {
        List<CablingPlan> parts = shares(snapshot).orElseThrow();
        List<Path> names = PLAN.files(snapshot);
        CablingPlan plan = CablingPlan.join(parts);
        Fabric view = plan.view(snapshot.fabric());
        PlanComparison comparison = new PlanComparison(plan.numbered(view, labels), view);
        for (int i = 0; i < parts.size(); i++) {
            List<PlannedCable> cables = parts.get(i).cables();

            if (!cables.isEmpty()
                    && snapshot.fabric().complete()
                    && snapshot.get(OtherSubnets.class).stream()
                            .flatMap(others -> others.fabrics().stream())
                            .allMatch(Fabric::complete)
                    && parts.get(i).devices().noneMatch(comparison::has)) {
                if (snapshot.settings().inherited().contains(PLAN.name())) {
                    return snapshot.withNote(
                            "The service's plan " + names.get(i) + " matches no node, so it was ignored.");
                }
                throw new InputException("the plan " + names.get(i)
                        + " matches nothing: no node has any of its names or GUIDs, such as "
                        + Text.quote(cables.get(0).a().device().toString())
                        + ". If it is for this fabric, --node-name-map can give the nodes its names");
            }
        }
        return snapshot.with(PlanComparison.class, comparison)
                .with(PlanNotes.class, comparison.notes())
                .with(PlannedCables.class, comparison.cables())
                .with(UnseenCables.class, comparison.unseen());
    }

    /** All that {@link #prepare} read of this subnet, as one plan. */
    static Optional<CablingPlan> plan(Snapshot snapshot) {
        return shares(snapshot).map(CablingPlan::join);
    }

    private static Optional<List<CablingPlan>> shares(Snapshot snapshot) {
        OtherSubnets others = snapshot.get(OtherSubnets.class).orElse(OtherSubnets.NONE);
        return snapshot.get(Parts.class)
                .map(parts -> parts.plans.stream()
                        .map(plan -> PlanShare.of(plan, snapshot.fabric(), others))
                        .toList());
    }

    CablingPlan read(Path file) {
        SnapshotReader.Input input = SnapshotReader.Input.of(file);
        // A section of ibdiagnet's db_csv could pass for a table of cables.
        Optional<Snapshot> foreign = files.openRegistered(input, new ArrayList<>());
        Optional<CablingPlan> table =
                input.isFolder() || foreign.isPresent() ? Optional.empty() : PlanTable.read(file, input.text());
        if (table.isPresent()) {
            return table.get();
        }
        try {
            return CablingPlan.of(
                    Planes.of(foreign.orElseGet(() -> files.open(input)).fabric())
                            .merged(),
                    file.toString());
        } catch (InputException e) {
            throw String.valueOf(e.getMessage()).contains("not a topology")
                    ? new InputException(
                            e.getMessage()
                                    + ". Nor is it a table of cables, with the columns device, port, device, port",
                            e)
                    : e;
        }
    }
}
