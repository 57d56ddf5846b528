package org.ibscope.cabling.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.shape.PlanNotes;
import org.ibscope.fabric.shape.UnseenCables;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the files of --plan, and compares the fabric with them. */
@Component
public final class PlanCollector implements Collector {
    static final Setting PLAN = Setting.file(
                    "plan",
                    "Compare the cabling with a topology, a snapshot, a CSV of both ends, or an NDT file. It may be repeated.")
            .repeatable();

    private final FabricFiles files;

    /** One for each file. */
    private record Parts(List<CablingPlan> plans) {}

    @Activate
    public PlanCollector(@Reference FabricFiles files) {
        this.files = files;
    }

    @Override
    public String name() {
        return "plan";
    }

    @Override
    public Set<String> serves() {
        return Set.of(CablingCheck.ID);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        return snapshot.get(Parts.class).isEmpty()
                        || snapshot.get(PlanComparison.class).isPresent()
                ? snapshot
                : compare(snapshot);
    }

    /** In serve, the labels that a plan waits for come in the background. */
    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(1));
    }

    @Override
    public Snapshot prepare(Snapshot snapshot) {
        List<CablingPlan> parts = new ArrayList<>();
        for (String file : snapshot.settings(PLAN.name())) {
            CablingPlan part = read(Path.of(file));
            if (part.cables().isEmpty()) {
                throw new InputException("the plan " + file + " has no cables");
            }
            parts.add(part);
        }
        return parts.isEmpty() ? snapshot : snapshot.with(Parts.class, new Parts(List.copyOf(parts)));
    }

    @Override
    public Snapshot load(Snapshot snapshot) {
        List<CablingPlan> parts = snapshot.get(Parts.class).map(Parts::plans).orElse(List.of());
        return parts.isEmpty() || awaitsLabels(parts, snapshot) ? snapshot : compare(snapshot);
    }

    /** Some switches' labels do not follow from the model. On a live fabric, an earlier collector is yet to read those. */
    private static boolean awaitsLabels(List<CablingPlan> parts, Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        PortLabels labels = PortLabels.of(fabric);
        return parts.stream().anyMatch(CablingPlan::hasLabels)
                && snapshot.get(Instant.class).isEmpty()
                && fabric.nodes(NodeType.SWITCH).stream()
                        .anyMatch(node -> node.switchInfo() != null
                                && labels.at(new PortId(node.guid(), 1)).isEmpty())
                && !fits(CablingPlan.join(parts), fabric, labels);
    }

    private static boolean fits(CablingPlan plan, Fabric fabric, PortLabels labels) {
        try {
            plan.numbered(plan.view(fabric), labels);
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private static Snapshot compare(Snapshot snapshot) {
        List<CablingPlan> parts = snapshot.get(Parts.class).orElseThrow().plans();
        List<String> names = snapshot.settings(PLAN.name());
        CablingPlan plan = CablingPlan.join(parts);
        Fabric view = plan.view(snapshot.fabric());
        PlanComparison comparison = new PlanComparison(plan.numbered(view, PortLabels.of(snapshot)), view);
        for (int i = 0; i < parts.size(); i++) {
            List<PlannedCable> cables = parts.get(i).cables();

            if (snapshot.fabric().complete() && parts.get(i).devices().noneMatch(comparison::has)) {
                throw new InputException("the plan " + names.get(i)
                        + " matches nothing: no node has any of its names or GUIDs, such as "
                        + Text.quote(cables.get(0).a().device().toString())
                        + ". If it is for this fabric, --node-name-map can give the nodes its names");
            }
        }
        return snapshot.with(PlanComparison.class, comparison)
                .with(PlanNotes.class, comparison.notes())
                .with(UnseenCables.class, comparison.unseen());
    }

    /** All that {@link #prepare} read, as one plan. */
    static Optional<CablingPlan> plan(Snapshot snapshot) {
        return snapshot.get(Parts.class).map(parts -> CablingPlan.join(parts.plans));
    }

    CablingPlan read(Path file) {
        SnapshotReader.Input input = SnapshotReader.Input.of(file);
        // A section of ibdiagnet's db_csv could pass for a table of cables.
        Optional<Snapshot> foreign = files.openRegistered(input, new ArrayList<>());
        Optional<List<PlannedCable>> table =
                input.isFolder() || foreign.isPresent() ? Optional.empty() : PlanTable.read(file, input.text());
        if (table.isPresent()) {
            return new CablingPlan(table.get(), List.of());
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
