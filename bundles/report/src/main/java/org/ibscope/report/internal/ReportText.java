package org.ibscope.report.internal;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;

/** A report for the terminal or a mail. */
final class ReportText {
    private ReportText() {}

    static void print(Report report, ReportWords words, PrintWriter out) {
        out.println("Fabric report, " + words.period(report.range()));
        report.missing()
                .forEach((name, reason) -> out.println(Text.printable("Subnet " + name + " is missing: " + reason)));
        for (SubnetReport subnet : report.subnets()) {
            out.println();
            out.println(Text.printable("Subnet " + subnet.name() + ": " + words.headline(subnet)));
            words.sections(subnet).forEach(section -> print(section, out));
        }
    }

    private static void print(Section section, PrintWriter out) {
        out.print(Text.heading(section.title()));
        if (!section.lead().isEmpty()) {
            out.println(section.lead());
        }
        if (!section.rows().isEmpty()) {
            TextTable table = new TextTable(column -> false);
            List<Integer> used = section.usedColumns();
            Stream.concat(Stream.of(section.columns()), section.rows().stream().map(Section.Row::cells))
                    .forEach(cells -> table.add(
                            used.stream().map(cells::get).map(Text::printable).toList()));
            table.print(out);
        }
        section.notes().forEach(note -> out.println(Text.printable(note)));
    }
}
