package org.ibscope.repair.internal.order;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * A report's findings as steps for a technician. Done in order, they leave the cabling right.
 *
 * @param rows each has a cell for each heading
 * @param doubt why the run may have missed some work; or empty
 * @param otherFindings how many errors and warnings are no work for a technician
 */
record WorkOrder(List<List<String>> rows, String doubt, long otherFindings) {
    static final List<String> HEADINGS = List.of(
            "Rack",
            "Device",
            "Port",
            "Label",
            "Far end",
            "Far label",
            "Far rack",
            "Cable ID",
            "Part",
            "Serial",
            "Action",
            "Severity",
            "Check",
            "Problem",
            "Step",
            "After",
            "Fabric",
            "Scope");

    /** One subnet's steps after another's. */
    static WorkOrder of(Reports reports) {
        List<List<String>> rows = new ArrayList<>();
        List<WorkOrder> orders = new ArrayList<>();
        reports.bySubnet().forEach((name, report) -> {
            WorkOrder own = of(report, rows.size());
            orders.add(own);
            List<String> subject = List.of(OrderSubject.fabric(name, report), OrderSubject.scope(report));
            own.rows.forEach(row ->
                    rows.add(Stream.concat(row.stream(), subject.stream()).toList()));
        });
        return new WorkOrder(
                rows,
                orders.stream()
                        .map(WorkOrder::doubt)
                        .filter(doubt -> !doubt.isEmpty())
                        .distinct()
                        .collect(Collectors.joining(" ")),
                orders.stream().mapToLong(WorkOrder::otherFindings).sum());
    }

    private static WorkOrder of(Report report, int stepsBefore) {
        Places places = new Places(report.snapshot());
        Map<Step, Integer> numbers = new HashMap<>();
        Map<PortId, PlannedPort> moved = new HashMap<>();
        List<List<String>> rows = new ArrayList<>();
        List<Step> steps = StepOrder.sort(ReportSteps.of(report, places), places);
        IdentityHashMap<Finding, Integer> stepCounts = new IdentityHashMap<>();
        steps.forEach(step -> stepCounts.merge(step.entry.finding(), 1, Integer::sum));
        for (Step step : steps) {
            numbers.put(step, stepsBefore + numbers.size() + 1);
            // An earlier step may have moved the cable's other plug.
            PlannedPort far = step.far == null || step.moves.isEmpty()
                    ? step.far
                    : step.far.id().map(moved::get).orElse(step.far);
            // A finding about many places names only the first few, and the rows have them all.
            Finding finding = step.entry.finding();
            String problem =
                    finding.wording().place().isEmpty() && stepCounts.getOrDefault(finding, 0) > Text.ITEMS_NAMED
                            ? "One of several with the same fault"
                            : finding.message();
            rows.add(row(step, far, problem, numbers, places));
            moved.putAll(step.moves);
        }
        return new WorkOrder(
                rows,
                doubt(report),
                report.entries().stream()
                        .map(Report.Entry::finding)
                        .filter(finding -> finding.severity() != Severity.INFO
                                && finding.actions().isEmpty())
                        .count());
    }

    private static String doubt(Report report) {
        List<String> unproven = report.outcomes().stream()
                .filter(outcome -> outcome.status() == Status.UNPROVEN
                        || !outcome.coverage().isWhole())
                .map(Outcome::id)
                .toList();
        String why;
        if (!report.snapshot().complete()) {
            why = "part of the fabric could not be read";
        } else if (!unproven.isEmpty()) {
            why = Text.some(unproven) + " could not judge everything";
        } else {
            why = report.count(Status.PASSED) + report.count(Status.FAILED) == 0 ? "nothing was checked" : "";
        }
        return why.isEmpty() ? "" : "This order may be incomplete: " + why + ". The report of ibscope check says more.";
    }

    /** With the doubt as a first row, for a file that has no other place for it. */
    List<List<String>> rowsWithDoubt() {
        List<String> notice = HEADINGS.stream()
                .map(heading -> heading.equals("Action") ? doubt : "")
                .toList();
        return doubt.isEmpty()
                ? rows
                : Stream.concat(Stream.of(notice), rows.stream()).toList();
    }

    private static List<String> row(
            Step step, @Nullable PlannedPort far, String problem, Map<Step, Integer> numbers, Places places) {
        PlannedPort near = step.near;
        return Stream.of(
                        near == null ? "" : places.rack(near),
                        near == null ? "" : near.device(),
                        near == null || near.port() == 0 ? "" : Integer.toString(near.port()),
                        label(near),
                        far == null ? "" : far.device() + (far.port() == 0 ? "" : " port " + far.port()),
                        label(far),
                        far == null ? "" : places.rack(far),
                        joined(step.cableIds.stream()),
                        joined(step.cable.stream().map(places::part)),
                        joined(step.cable.stream().map(places::serial)),
                        step.sentence,
                        step.entry.finding().severity().toString(),
                        step.entry.check(),
                        problem,
                        String.valueOf(numbers.get(step)),
                        Text.all(step.after.stream().map(numbers::get).sorted().toList()))
                .map(Text::printable)
                .toList();
    }

    private static String label(@Nullable PlannedPort port) {
        return port == null
                ? ""
                : port.label().isEmpty() && port.port() > 0 ? Integer.toString(port.port()) : port.label();
    }

    private static String joined(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).distinct().collect(Collectors.joining(" / "));
    }
}
