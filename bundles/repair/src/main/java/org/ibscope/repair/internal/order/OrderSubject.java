package org.ibscope.repair.internal.order;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.DataOrigin;
import org.ibscope.health.Report;
import org.ibscope.util.Text;

/** What a work order is about, for a technician who has only the order. */
final class OrderSubject {
    private OrderSubject() {}

    /** {@code subnet} is empty for a saved fabric. */
    static String fabric(String subnet, Report report) {
        String source =
                report.snapshot().get(DataOrigin.class).map(DataOrigin::source).orElse("");
        return Text.printable(subnet.isEmpty() || source.isEmpty() ? subnet + source : subnet + " (" + source + ")");
    }

    /** The hosts, the checks and the plan that the run was given. */
    static String scope(Report report) {
        Snapshot snapshot = report.snapshot();
        List<String> parts = new ArrayList<>();
        parts.add(snapshot.get(JobScope.class)
                .map(JobScope::describe)
                .orElseGet(() -> "The whole fabric: "
                        + Planes.of(snapshot.fabric()).merged().census() + "."));
        add(parts, "Only these checks", snapshot.settings("only"));
        add(parts, "Checks left out", snapshot.settings("skip"));
        snapshot.get(DataOrigin.class)
                .ifPresent(origin -> add(parts, "Plan", origin.files().getOrDefault("plan", List.of())));
        return Text.printable(String.join(" ", parts));
    }

    private static void add(List<String> parts, String name, List<String> values) {
        if (!values.isEmpty()) {
            parts.add(name + ": " + String.join(", ", values) + ".");
        }
    }
}
