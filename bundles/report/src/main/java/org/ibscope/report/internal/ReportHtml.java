package org.ibscope.report.internal;

import static org.ibscope.print.PrintedPage.element;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.print.PrintedPage;
import org.ibscope.util.Text;

/** A report as a page to send or print. */
final class ReportHtml {
    /** A time, a length or a number is this short, and reads badly on two lines. */
    private static final int ONE_LINE = 16;

    private ReportHtml() {}

    static String of(Report report, ReportWords words) {
        StringBuilder body =
                new StringBuilder(element("h1", "Fabric report")).append(element("p", words.period(report.range())));
        boolean isOne = report.subnets().size() + report.missing().size() == 1;
        report.missing().forEach((name, reason) -> body.append(summary(name, "Missing: " + reason)));
        report.subnets().forEach(subnet -> body.append(summary(subnet.name(), words.headline(subnet))));
        for (SubnetReport subnet : report.subnets()) {
            for (Section section : words.sections(subnet)) {
                body.append("<section>").append(element("h2", section.title() + (isOne ? "" : " in " + subnet.name())));
                body.append(section.lead().isEmpty() ? "" : element("p", section.lead()))
                        .append(table(section));
                section.notes().forEach(note -> body.append("<p class=\"note\">" + Text.html(note) + "</p>\n"));
                body.append("</section>\n");
            }
        }
        return PrintedPage.of("Fabric report, " + words.period(report.range()), body.toString());
    }

    private static String summary(String subnet, String text) {
        return "<p class=\"summary\">" + element("strong", "Subnet " + subnet + ":") + Text.html(text) + "</p>\n";
    }

    private static String table(Section section) {
        if (section.rows().isEmpty()) {
            return "";
        }
        List<Integer> used = section.usedColumns();
        StringBuilder table = new StringBuilder("<table><thead><tr>");
        used.forEach(column -> table.append(element("th", section.columns().get(column))));
        table.append("</tr></thead>\n");
        for (Section.Row row : section.rows()) {
            table.append("<tbody><tr>");
            for (int column : used) {
                String cell = row.cells().get(column);
                table.append("<td data-name=\"" + Text.html(section.columns().get(column)) + "\""
                                + (cell.length() <= ONE_LINE ? " class=\"short\">" : ">"))
                        .append(Text.html(cell))
                        .append(column == row.cells().size() - 1 ? plot(row.plot()) : "")
                        .append("</td>");
            }
            table.append("</tr></tbody>\n");
        }
        return table.append("</table>\n").toString();
    }

    private static String plot(List<Double> values) {
        if (values.isEmpty()) {
            return "";
        }
        double high = Collections.max(values), low = Collections.min(values);
        return IntStream.range(0, values.size())
                .mapToObj(i -> String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        140.0 * i / (values.size() - 1),
                        2 + 24 * (high - values.get(i)) / (high - low)))
                .collect(Collectors.joining(
                        " ",
                        "<svg class=\"plot\" width=\"140\" height=\"28\" aria-hidden=\"true\"><polyline points=\"",
                        "\"/></svg>"));
    }
}
