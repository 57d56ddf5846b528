package org.ibscope.health.internal;

import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Text;

/** A report for people: the verdict, then the findings, worst first. */
final class TextReport {
    private static final int PORTS_SHOWN = 4;
    private static final String INDENT = "    ";

    private TextReport() {}

    static void print(Report report, PrintWriter out) {
        Fabric fabric = report.snapshot().fabric();
        List<Report.Entry> entries = report.entries();
        out.print(verdict(report, entries) + " in " + fabric.census() + ".\n");
        if (!report.snapshot().complete()) {
            out.print("INCOMPLETE: part of the fabric could not be read, and may hide more.\n");
        }
        for (Report.Entry entry : entries) {
            Finding finding = entry.finding();
            out.print("\n" + finding.severity().name() + " " + entry.check() + ": " + Text.printable(finding.message())
                    + "\n");
            if (!finding.ports().isEmpty()) {
                out.print(INDENT + "Where: "
                        + finding.ports().stream()
                                .limit(PORTS_SHOWN)
                                .map(port -> address(fabric, port))
                                .collect(Collectors.joining(", "))
                        + (finding.ports().size() > PORTS_SHOWN ? ", ... (--json lists all)" : "") + "\n");
            }
            out.print(INDENT + "Advice: " + Text.printable(finding.advice()) + "\n");
        }
        out.print("\n");
        for (Report.Outcome outcome : report.outcomes()) {
            out.printf(
                    "%-16s %s%s\n",
                    outcome.id(),
                    outcome.status(),
                    outcome.skipped() == null ? "" : ": " + Text.printable(outcome.skipped()));
        }
    }

    private static String verdict(Report report, List<Report.Entry> entries) {
        StringJoiner counts = new StringJoiner(" and ")
                .setEmptyValue(report.snapshot().complete() ? "No faults found" : "Nothing else found");
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING)) {
            long count = entries.stream()
                    .filter(entry -> entry.finding().severity() == severity)
                    .count();
            if (count > 0) {
                counts.add(Text.count(count, severity.toString()));
            }
        }
        return counts.toString();
    }

    /** What the next command needs, since descriptions repeat. */
    private static String address(Fabric fabric, PortId id) {
        Port port = fabric.port(id);
        return (id.port() == 0 ? id.node() : id)
                + (port != null && port.lid().isUnicast() ? " (LID " + port.lid() + ")" : "");
    }
}
