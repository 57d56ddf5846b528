package org.ibscope.page;

import org.ibscope.command.IbCommand;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.DataOrigin;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.page.internal.Assets;
import org.ibscope.page.internal.Document;
import org.ibscope.page.internal.MapJson;
import org.ibscope.page.internal.MeasurementColumns;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** The page of {@code check --html}, whole, and in parts for a server that keeps it live. See docs/checks/report-page.md. */
public final class ReportPage {
    private ReportPage() {}

    /**
     * The stand-alone page, to be written as UTF-8.
     *
     * @param caption plain text that says what was checked, and when
     */
    public static String html(Reports reports, String caption) {
        return Document.of(Json.object()
                .put("caption", caption)
                .put("verdict", reports.verdict())
                .put("origin", origin(reports.all().iterator().next().snapshot()))
                .put("subnets", reports.bySubnet().entrySet().stream().map(each -> {
                    Snapshot snapshot = each.getValue().snapshot();
                    Json content = Json.object()
                            .put("fabric", fabric(snapshot))
                            .put("measurements", measurements(snapshot))
                            .put("jobAdapters", each.getValue().namedAdapters())
                            .put("report", report(each.getValue()));
                    return tab(each.getKey(), each.getValue()).put("packed", Document.packed(content));
                })));
    }

    /** An entry of what the script's {@code setSubnets} takes. */
    public static Json tab(String subnet, Report report) {
        return Json.object()
                .put("name", subnet)
                .put("verdict", report.verdict())
                .put("isClean", report.exitStatus() == IbCommand.CLEAN);
    }

    private static @Nullable Json origin(Snapshot snapshot) {
        return snapshot.get(DataOrigin.class)
                .map(origin -> {
                    Json files = Json.object();
                    origin.files().forEach(files::put);
                    return Json.object()
                            .put("source", origin.source())
                            .put("taken", snapshot.taken().orElse(null))
                            .put("fileChanged", origin.fileChanged())
                            .put("files", files);
                })
                .orElse(null);
    }

    /** What the script's {@code setFabric} takes. Its form is the script's own, and may change with it. */
    public static Json fabric(Snapshot snapshot) {
        return MapJson.of(snapshot);
    }

    /** What the script's {@code loadMeasurements} gives. Its form is the script's own too. It can be written only once. */
    public static Json measurements(Snapshot snapshot) {
        return MeasurementColumns.of(snapshot);
    }

    /** What the script's {@code setReport} takes: {@link Report#json} and the verdict. It can be written only once. */
    public static Json report(Report report) {
        return report.json().put("verdict", report.verdict());
    }

    /** The drawing library, with its licence. It defines {@code d3}, and must run before {@link #script}. */
    public static String library() {
        return Assets.library();
    }

    /** Defines {@code ibscope.mount}. It needs no inline style, no eval and no HTML from strings. */
    public static String script() {
        return Assets.script();
    }

    public static String style() {
        return Assets.style();
    }
}
