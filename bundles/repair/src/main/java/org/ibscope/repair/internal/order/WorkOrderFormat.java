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
        <title>Work order</title>
        <style>
        @page { size: landscape; margin: 12mm }
        body { font: 10pt sans-serif }
        table { border-collapse: collapse; width: 100%% }
        th, td { border: 1px solid #888; padding: 3pt 5pt; text-align: left; vertical-align: top }
        tr { break-inside: avoid }
        </style>
        </head>
        <body>
        <h1>Work order</h1>
        <p>%s</p>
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
                        ? page(order, caption)
                        : Stream.concat(Stream.of(WorkOrder.HEADINGS), order.rowsWithDoubt().stream())
                                .map(row -> Text.csvRow(row.toArray()) + "\n")
                                .collect(Collectors.joining()))
                .getBytes(UTF_8);
    }

    /** Paper has no room for empty columns. */
    private static String page(WorkOrder order, String caption) {
        List<List<String>> rows = order.rows();
        int firstOfOrder = WorkOrder.HEADINGS.indexOf("Step");
        int[] used = IntStream.concat(
                        IntStream.range(firstOfOrder, WorkOrder.HEADINGS.size()), IntStream.range(0, firstOfOrder))
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        long others = order.otherFindings();
        String summary = caption + ": " + Text.count(rows.size(), "step") + "."
                + (rows.size() > 1 ? " Do them in this order." : "")
                + (others == 0
                        ? ""
                        : " The report also has " + Text.count(others, "finding") + " for an administrator.");
        return PAGE.formatted(
                escape(summary) + (order.doubt().isEmpty() ? "" : " <strong>" + escape(order.doubt()) + "</strong>"),
                row("th", "Done", WorkOrder.HEADINGS, used),
                rows.stream().map(row -> row("td", "&#9744;", row, used)).collect(Collectors.joining()));
    }

    private static String row(String tag, String first, List<String> cells, int[] used) {
        return Stream.concat(
                        Stream.of(first),
                        IntStream.of(used).mapToObj(cells::get).map(WorkOrderFormat::escape))
                .map(cell -> "<" + tag + ">" + cell + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
