package org.ibscope.health.internal.cabling;

import java.nio.file.Path;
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
    public Snapshot load(Snapshot snapshot) {
        List<String> files = snapshot.settings("plan");
        if (files.isEmpty()) {
            return snapshot;
        }
        List<Plan> parts = files.stream().map(Path::of).map(PlanCollector::read).toList();
        Comparison comparison = new Comparison(Plan.join(parts), snapshot.fabric());
        for (int i = 0; i < parts.size(); i++) {
            List<Cable> cables = parts.get(i).cables();
            if (cables.isEmpty()) {
                throw new InputException("the plan " + files.get(i) + " has no cables");
            }
            if (snapshot.fabric().complete() && parts.get(i).devices().noneMatch(comparison::has)) {
                throw new InputException("the plan " + files.get(i)
                        + " matches nothing: no node has any of its names or GUIDs, such as "
                        + Text.quote(cables.get(0).a().device().toString())
                        + ". If it is for this fabric, --node-name-map can give the nodes its names");
            }
        }
        return snapshot.with(Comparison.class, comparison);
    }

    static Plan read(Path file) {
        byte[] bytes = UserFiles.read(file);
        Optional<List<Cable>> table = PlanTable.read(file, UserFiles.spreadsheetText(bytes));
        if (table.isPresent()) {
            return new Plan(table.get(), List.of());
        }
        try {
            return Plan.of(TopologyFile.parse(file, bytes).fabric(), file.toString());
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
