package org.ibscope.health.internal.cabling;

import org.ibscope.fabric.Planes;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.osgi.service.component.annotations.Component;

/** Reads the files of the setting {@code plan}, and compares the fabric with them. */
@Component
public final class PlanCollector implements Collector {
    private static final String SETTING = "plan";

    /** One for each file. */
    private record Parts(List<CablingPlan> plans) {}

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
    public Set<String> settings() {
        return Set.of(SETTING);
    }

    @Override
    public Snapshot prepare(Snapshot snapshot) {
        List<CablingPlan> parts = new ArrayList<>();
        for (String file : snapshot.settings(SETTING)) {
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
        List<String> files = snapshot.settings(SETTING);
        CablingPlan plan = CablingPlan.join(parts);
        PlanComparison comparison = new PlanComparison(plan, plan.view(snapshot.fabric()));
        for (int i = 0; i < parts.size(); i++) {
            List<PlannedCable> cables = parts.get(i).cables();

            if (snapshot.fabric().complete() && parts.get(i).devices().noneMatch(comparison::has)) {
                throw new InputException("the plan " + files.get(i)
                        + " matches nothing: no node has any of its names or GUIDs, such as "
                        + Text.quote(cables.get(0).a().device().toString())
                        + ". If it is for this fabric, --node-name-map can give the nodes its names");
            }
        }
        return snapshot.with(PlanComparison.class, comparison);
    }

    static CablingPlan read(Path file) {
        byte[] bytes = UserFiles.read(file);
        Optional<List<PlannedCable>> table = PlanTable.read(file, UserFiles.text(bytes));
        if (table.isPresent()) {
            return new CablingPlan(table.get(), List.of());
        }
        try {
            return CablingPlan.of(Planes.of(TopologyFile.parse(file, bytes).fabric()).merged(), file.toString());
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
