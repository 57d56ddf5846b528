package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/**
 * What the history holds of one node or port in a range of time. All lists are oldest first.
 *
 * @param place port 0 for the whole node
 * @param earlierPlaces where the port's cable was before. Its errors, events and findings from there are included
 */
record Past(
        Fabric names,
        PortId place,
        List<Increase> errors,
        List<Happening> events,
        List<FindingRow> findings,
        List<Curve> curves,
        List<Value> texts,
        List<Value> earlierPlaces,
        PastCoverage coverage) {
    /** {@code serial} is that of the cable which was in the port then, if that is known. */
    record Increase(
            Instant time,
            PortId port,
            String counter,
            long increase,
            Duration within,
            @Nullable String serial) {}

    record Happening(Instant time, String type, String message) {}

    record FindingRow(
            String check,
            String severity,
            String message,
            String advice,
            Instant opened,
            @Nullable Instant closed) {}

    record Point(Instant since, Instant until, SeriesPoint sample) {}

    record Curve(TimeSeries series, int port, List<Point> points) {}

    /** A text, from when it was first read until another was. */
    record Value(
            TimeSeries series,
            PortId port,
            String text,
            Instant since,
            @Nullable Instant until) {}

    /** 3 where it could be taken for a quiet time, and is not known to be one. */
    int exitStatus() {
        return coverage.isWhole() || !errors.isEmpty() || !events.isEmpty() || !findings.isEmpty()
                ? IbCommand.CLEAN
                : IbCommand.INCOMPLETE;
    }

    Json json() {
        return coverage.addTo(Json.report())
                .put(
                        "node",
                        Json.object()
                                .put("guid", place.node())
                                .put(
                                        "description",
                                        requireNonNull(names.node(place.node())).description()))
                .put("port", place.port() == 0 ? null : place.port())
                .put(
                        "errors",
                        errors.stream()
                                .map(each -> names.json(each.port)
                                        .put("time", each.time)
                                        .put("counter", each.counter)
                                        .put("increase", each.increase)
                                        .put("seconds", each.within.toMillis() / 1e3)
                                        .put("cableSerial", each.serial)))
                .put(
                        "events",
                        events.stream()
                                .map(each -> Json.object()
                                        .put("time", each.time)
                                        .put("type", each.type)
                                        .put("message", each.message)))
                .put(
                        "findings",
                        findings.stream()
                                .map(each -> Json.object()
                                        .put("check", each.check)
                                        .put("severity", each.severity)
                                        .put("message", each.message)
                                        .put("advice", each.advice)
                                        .put("opened", each.opened)
                                        .put("closed", each.closed)))
                .put("series", curves.stream().map(Past::json))
                .put("texts", texts.stream().map(this::json))
                .put("earlierPlaces", earlierPlaces.stream().map(this::json));
    }

    private Json json(Value value) {
        return names.json(value.port)
                .put("id", value.series.quantity())
                .put("name", value.series.name())
                .put("value", value.text)
                .put("since", value.since)
                .put("until", value.until);
    }

    private static Json json(Curve curve) {
        return Json.object()
                .put("id", curve.series.quantity())
                .put("name", curve.series.name())
                .put("unit", curve.series.unit())
                .put("port", curve.port)
                .put(
                        "samples",
                        curve.points.stream()
                                .map(point -> Json.object()
                                        .put("since", point.since)
                                        .put("until", point.until)
                                        .put("mean", rounded(point.sample.mean()))
                                        .put("peak", rounded(point.sample.high()))
                                        .put(
                                                "low",
                                                Double.isNaN(point.sample.low())
                                                        ? null
                                                        : rounded(point.sample.low()))));
    }

    /** The file keeps no more digits than this. */
    static double rounded(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).round(new MathContext(4)).doubleValue()
                : 0;
    }
}
