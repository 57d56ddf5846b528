package org.ibscope.cabling.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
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
                    "Compare the cabling with a topology, a snapshot, a CSV of both ends, or an NDT file. It may repeat.")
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
    public Snapshot collect(Snapshot snapshot, Context context) {
        return snapshot;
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
        if (parts.isEmpty()) {
            return snapshot;
        }
        List<String> names = snapshot.settings(PLAN.name());
        CablingPlan plan = CablingPlan.join(parts);
        PlanComparison comparison = new PlanComparison(plan, plan.view(snapshot.fabric()));
        for (int i = 0; i < parts.size(); i++) {
            List<PlannedCable> cables = parts.get(i).cables();

            if (snapshot.fabric().complete() && parts.get(i).devices().noneMatch(comparison::has)) {
                throw new InputException("the plan " + names.get(i)
                        + " matches nothing: no node has any of its names or GUIDs, such as "
                        + Text.quote(cables.get(0).a().device().toString())
                        + ". If it is for this fabric, --node-name-map can give the nodes its names");
            }
        }
        return snapshot.with(PlanComparison.class, comparison);
    }

    CablingPlan read(Path file) {
        SnapshotReader.Input input = SnapshotReader.Input.of(file);
        Optional<List<PlannedCable>> table = input.isFolder() ? Optional.empty() : PlanTable.read(file, input.text());
        if (table.isPresent()) {
            return new CablingPlan(table.get(), List.of());
        }
        try {
            return CablingPlan.of(Planes.of(files.open(input).fabric()).merged(), file.toString());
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
