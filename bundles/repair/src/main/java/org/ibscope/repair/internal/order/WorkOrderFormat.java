package org.ibscope.repair.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.health.Report;
import org.ibscope.health.ReportFormat;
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
                        "Also write a work order, with one row for each job of a technician. It is a printable page if FILE ends in .html, and otherwise CSV.")
                .validatedBy(file -> {
                    if (file.matches("(?is)(.*/)?-|.*\\.(pdf|xlsx?|ods|docx?)")) {
                        throw new InputException(
                                "--work-order writes CSV or HTML, so name a .csv or .html file, or /dev/stdout");
                    }
                });
    }

    @Override
    public byte[] render(Report report, Path file, String caption) {
        List<List<String>> rows = WorkOrder.rows(report);
        return (file.toString().matches("(?is).*\\.html?")
                        ? page(
                                rows,
                                caption + ": " + Text.count(rows.size(), "action") + "."
                                        + (report.snapshot().complete()
                                                ? ""
                                                : " Part of the fabric could not be read."))
                        : Stream.concat(Stream.of(WorkOrder.HEADINGS), rows.stream())
                                .map(row -> Text.csvRow(row.toArray()) + "\n")
                                .collect(Collectors.joining()))
                .getBytes(UTF_8);
    }

    /** Paper has no room for empty columns. */
    private static String page(List<List<String>> rows, String summary) {
        int[] used = IntStream.range(0, WorkOrder.HEADINGS.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        return PAGE.formatted(
                escape(summary),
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
