package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.page.ReportPage;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** What explain found in each subnet of a job's hosts. The subnet with the likeliest suspect comes first. */
record Explanations(Map<String, Explanation> bySubnet) {
    Explanations {
        Map<String, Explanation> sorted = new LinkedHashMap<>();
        bySubnet.entrySet().stream()
                .sorted(Comparator.comparing(
                        (Map.Entry<String, Explanation> each) -> each.getValue().suspects().stream()
                                .findFirst()
                                .map(Suspect::severity)
                                .orElse(null),
                        Comparator.nullsLast(Comparator.reverseOrder())))
                .forEach(each -> sorted.put(each.getKey(), each.getValue()));
        bySubnet = sorted;
    }

    private Reports reports(Function<Explanation, Report> report) {
        Map<String, Report> reports = new LinkedHashMap<>();
        bySubnet.forEach((name, found) -> reports.put(name, report.apply(found)));
        return new Reports(reports);
    }

    int exitStatus() {
        Reports reports = reports(Explanation::report);
        if (!reports.all().stream().allMatch(report -> report.snapshot().complete())) {
            return IbCommand.INCOMPLETE;
        }
        if (bySubnet.values().stream().anyMatch(found -> !found.suspects().isEmpty())) {
            return IbCommand.FINDINGS;
        }
        // One host alone in a subnet may have no path there to judge.
        return bySubnet.values().stream().anyMatch(Explanation::isUnproven)
                        || reports.all().stream().anyMatch(report -> report.count(Status.UNPROVEN) > 0)
                        || reports.all().stream().allMatch(report -> report.count(Status.PASSED) == 0)
                ? IbCommand.INCOMPLETE
                : IbCommand.CLEAN;
    }

    Json json() {
        return reports(Explanation::report)
                .json((name, report) -> requireNonNull(bySubnet.get(name)).json());
    }

    void print(PrintWriter out, boolean all) {
        bySubnet.forEach((name, found) -> {
            out.print(bySubnet.size() > 1 ? Text.heading("Subnet " + name) : "");
            new ExplanationText(found, out).print(all);
        });
    }

    String page() {
        Explanation first = bySubnet.values().iterator().next();
        return ReportPage.html(
                reports(Explanation::page), first.job().hosts().job() + ", " + ExplanationText.span(first.time()));
    }
}
