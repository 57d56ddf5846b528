package org.ibscope.repair.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.health.ReportFormat;
import org.ibscope.health.Reports;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** {@code check --work-order}. */
@Component
public final class WorkOrderFormat implements ReportFormat {
    private static final String PAGE = """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Work order</title>
        <style>
        @page { size: landscape; margin: 12mm }
        body { font: 10pt sans-serif }
        table { border-collapse: collapse; width: 100%% }
        th, td { border: 1px solid #888; padding: 3pt 5pt; text-align: left; vertical-align: top }
        tr { break-inside: avoid }
        @media screen and (max-width: 1000px) {
          body { font-size: 16px; overflow-wrap: anywhere }
          table, tbody { display: block }
          thead, td:empty { display: none }
          tbody tr { display: flex; flex-direction: column; border: 1px solid #888; margin-bottom: 1em; padding: .5em }
          td { border: 0; padding: .1em 0 .1em 5.5em; text-indent: -5.5em }
          td::before { content: attr(data-name); display: inline-block; width: 5.5em; text-indent: 0; color: #555; font-weight: normal }
          td[data-name=Step], td[data-name=After], td[data-name=Action] { order: -1; font-weight: bold }
          td[data-name=Done] { order: 1 }
        }
        </style>
        </head>
        <body>
        <h1>Work order</h1>
        %s<p>%s</p>
        <table>
        <thead>%s</thead>
        <tbody>
        %s</tbody>
        </table>
        </body>
        </html>
        """;

    @Override
    public Setting option() {
        return Setting.file(
                        "work-order",
                        "Also write a work order, with the steps for a technician. It is a printable page if FILE ends in .html, and otherwise CSV.")
                .validatedBy(file -> {
                    if (file.matches("(?is)(.*/)?-|.*\\.(pdf|xlsx?|ods|docx?)")) {
                        throw new InputException(
                                "--work-order writes CSV or HTML, so name a .csv or .html file, or /dev/stdout");
                    }
                });
    }

    @Override
    public byte[] render(Reports reports, Path file, String caption) {
        WorkOrder order = WorkOrder.of(reports);
        return (file.toString().matches("(?is).*\\.html?")
                        ? page(order, reports, caption)
                        : Stream.concat(Stream.of(WorkOrder.HEADINGS), order.rowsWithDoubt().stream())
                                .map(row -> Text.csvRow(row.toArray()) + "\n")
                                .collect(Collectors.joining()))
                .getBytes(UTF_8);
    }

    /** Paper has no room for empty columns. */
    private static String page(WorkOrder order, Reports reports, String caption) {
        List<List<String>> rows = order.rows();
        int firstOfOrder = WorkOrder.HEADINGS.indexOf("Step"), fabric = WorkOrder.HEADINGS.indexOf("Fabric");
        int[] used = IntStream.concat(
                        IntStream.range(firstOfOrder, fabric + (reports.areSeveral() ? 1 : 0)),
                        IntStream.range(0, firstOfOrder))
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        long others = order.otherFindings();
        String summary = caption + ": " + Text.count(rows.size(), "step") + "."
                + (rows.size() > 1 ? " Do them in this order." : "")
                + (others == 0
                        ? ""
                        : " The report also has " + Text.count(others, "finding") + " for an administrator.");
        return PAGE.formatted(
                reports.bySubnet().entrySet().stream()
                        .map(each -> "<p><b>Fabric:</b> "
                                + Text.html(OrderSubject.fabric(each.getKey(), each.getValue())) + "<br><b>Scope:</b> "
                                + Text.html(OrderSubject.scope(each.getValue())) + "</p>\n")
                        .collect(Collectors.joining()),
                Text.html(summary)
                        + (order.doubt().isEmpty() ? "" : " <strong>" + Text.html(order.doubt()) + "</strong>"),
                row("th", "Done", WorkOrder.HEADINGS, used),
                rows.stream().map(row -> row("td", "&#9744;", row, used)).collect(Collectors.joining()));
    }

    /** On a phone, each cell shows its own heading. */
    private static String row(String tag, String first, List<String> cells, int[] used) {
        return IntStream.of(used)
                .mapToObj(column -> cell(tag, WorkOrder.HEADINGS.get(column), Text.html(cells.get(column))))
                .collect(Collectors.joining("", "<tr>" + cell(tag, "Done", first), "</tr>\n"));
    }

    private static String cell(String tag, String heading, String html) {
        return "<" + tag + (tag.equals("td") ? " data-name=\"" + heading + "\">" : ">") + html + "</" + tag + ">";
    }
}
