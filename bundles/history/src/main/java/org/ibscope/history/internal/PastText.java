package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;
import org.ibscope.util.TimeRange;
import org.ibscope.util.Units;

/** A node's or a port's past for people: plots, and then what happened in the order of time. */
final class PastText {
    private static final int COLUMNS = 60, LINES_SHOWN = 40, HOLES_SHOWN = 5;
    private static final String BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";

    private record Line(Instant time, String kind, String text) {}

    /** A value that held over some time. */
    private record Span(Instant since, Instant until, double low, double high) {}

    private final Past past;
    private final DateTimeFormatter clock;
    private final PrintWriter out;

    PastText(Past past, ZoneId zone, PrintWriter out) {
        this.past = past;
        this.clock =
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(zone);
        this.out = out;
    }

    void print(boolean all) {
        Map<String, List<Span>> plots = new LinkedHashMap<>();
        Map<String, TimeSeries> series = new HashMap<>();
        Map<Boolean, List<Past.Curve>> byChange = past.curves().stream()
                .sorted(Comparator.comparing((Past.Curve curve) ->
                        isTraffic(curve) ? "" : curve.series().name()))
                .collect(Collectors.partitioningBy(curve -> isTraffic(curve)
                        || curve.points().stream()
                                        .flatMap(point -> Stream.of(
                                                point.sample().low(),
                                                point.sample().high()))
                                        .distinct()
                                        .count()
                                > 1));
        Objects.requireNonNull(byChange.get(true)).forEach(curve -> {
            series.put(curve.series().name(), curve.series());
            curve.points()
                    .forEach(point -> plots.computeIfAbsent(curve.series().name(), unused -> new ArrayList<>())
                            .add(new Span(
                                    point.since(),
                                    point.until(),
                                    point.sample().low(),
                                    point.sample().high())));
        });
        past.errors()
                .forEach(error -> plots.computeIfAbsent(error.counter(), unused -> new ArrayList<>())
                        .add(new Span(error.time(), error.time(), Double.NaN, (double) error.increase())));
        List<Line> lines = lines();
        out.print(Text.printable(past.names().name(past.place())) + ", "
                + past.place().node() + ". Times are in " + clock.getZone() + ".\n");
        holes(all);
        past.texts().stream()
                .filter(value -> value.until() == null && value.port().equals(past.place()))
                .forEach(value -> out.print(Text.printable(value.series().name() + ": " + value.text()) + "\n"));
        Objects.requireNonNull(byChange.get(false)).stream()
                .filter(curve -> curve.port() == past.place().port())
                .forEach(curve -> out.print(Text.printable(curve.series().name() + ": "
                                + amount(curve.points().get(0).sample().mean(), curve.series()))
                        + "\n"));
        if (!plots.isEmpty()) {
            plot(plots, series);
        }
        out.print(lines.isEmpty() ? "\n" + nothing() + ".\n" : "\n");
        int hidden = all ? 0 : Math.max(0, lines.size() - LINES_SHOWN);
        if (hidden > 0) {
            out.print("... " + Text.count(hidden, "line") + " left out, the oldest errors first (--all lists them)\n");
        }
        TextTable table = new TextTable(column -> false);
        // One port's steady errors must not push the findings and link changes out.
        lines.stream()
                .sorted(Comparator.comparing((Line line) -> !line.kind.equals("errors")))
                .skip(hidden)
                .sorted(Comparator.comparing(Line::time))
                .forEach(line -> table.add(List.of(clock.format(line.time), line.kind, line.text)));
        table.print(out);
    }

    private String nothing() {
        if (past.coverage().isWhole()) {
            return "No errors, link changes or findings"
                    + (past.coverage().unrecorded().isEmpty() ? "" : " while serve ran");
        }
        return past.coverage().hadLink()
                ? "INCOMPLETE: nothing happened in the part that was recorded, and the rest is not known"
                : "INCOMPLETE: nothing was recorded here in that time. It had no link, or serve did not see it";
    }

    /** The last few of the times of which nothing is known. */
    private void holes(boolean all) {
        PastCoverage coverage = past.coverage();
        List<Line> holes = Stream.concat(
                        Stream.concat(coverage.unrecorded().stream(), coverage.pauses().stream())
                                .filter(time -> time.until().isAfter(time.since()))
                                .map(time -> hole(time, "serve was not recording")),
                        coverage.unread().stream()
                                .map(spot -> hole(
                                        spot.time(),
                                        (spot.port().port() == 0 ? "" : where(spot.port())) + spot.reason())))
                .sorted(Comparator.comparing(Line::time))
                .toList();
        int hidden = all ? 0 : Math.max(0, holes.size() - HOLES_SHOWN);
        if (hidden > 0) {
            out.print("Not known at " + Text.count(hidden, "earlier time") + " (--all lists them)\n");
        }
        holes.stream().skip(hidden).forEach(hole -> out.print(Text.printable(hole.text) + "\n"));
    }

    private Line hole(TimeRange time, String reason) {
        return new Line(
                time.since(),
                "",
                "Not known from " + clock.format(time.since()) + " to " + clock.format(time.until()) + ": " + reason
                        + ".");
    }

    private static boolean isTraffic(Past.Curve curve) {
        return Double.isNaN(curve.points().get(0).sample().low());
    }

    private void plot(Map<String, List<Span>> plots, Map<String, TimeSeries> series) {
        Instant first = plots.values().stream()
                .flatMap(List::stream)
                .map(Span::since)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        Instant last = plots.values().stream()
                .flatMap(List::stream)
                .map(Span::until)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        out.print(
                past.place().port() == 0 && past.curves().stream().anyMatch(curve -> curve.port() > 1)
                        ? "\nPeaks, of any port:\n"
                        : "\nPeaks:\n");
        TextTable table = new TextTable(column -> false);
        plots.forEach((name, spans) -> {
            double high = spans.stream().mapToDouble(Span::high).max().orElseThrow();
            double low = spans.stream().mapToDouble(Span::low).min().orElseThrow();
            TimeSeries own = series.get(name);
            table.add(List.of(
                    name,
                    bars(spans, first, last, Double.isNaN(low) ? 0 : low, high),
                    own == null
                            ? Text.scaled(spans.stream().mapToDouble(Span::high).sum(), "")
                                            .strip() + " in all"
                            : (Double.isNaN(low) ? "up to " : low == high ? "" : amount(low, own) + " to ")
                                    + amount(high, own)));
        });
        table.add(List.of(
                "",
                clock.format(first)
                        + " ".repeat(COLUMNS - 2 * clock.format(last).length())
                        + clock.format(last),
                ""));
        table.print(out);
    }

    /** Each column shows the highest value in its time, and is blank where there is none. */
    private static String bars(List<Span> spans, Instant first, Instant last, double bottom, double top) {
        double millis = (double) Math.max(1, Duration.between(first, last).toMillis());
        ToIntFunction<Instant> column = time -> (int)
                Math.min(COLUMNS - 1, COLUMNS * Duration.between(first, time).toMillis() / millis);
        int[] heights = new int[COLUMNS];
        for (Span span : spans) {
            int height = 1
                    + (top <= bottom
                            ? 0
                            : (int) Math.round((BARS.length() - 1) * Math.max(0, span.high - bottom) / (top - bottom)));
            IntStream.rangeClosed(column.applyAsInt(span.since), column.applyAsInt(span.until))
                    .forEach(at -> heights[at] = Math.max(heights[at], height));
        }
        return IntStream.of(heights)
                .mapToObj(height -> height == 0 ? " " : BARS.substring(height - 1, height))
                .collect(Collectors.joining());
    }

    private static String amount(double value, TimeSeries series) {
        return Units.text(series.quantity(), value, series.unit());
    }

    private List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        past.errors()
                .forEach(error -> lines.add(new Line(
                        error.time(),
                        "errors",
                        where(error.port()) + error.counter() + " +" + Long.toUnsignedString(error.increase()) + " in "
                                + Math.max(1, Math.round(error.within().toMillis() / 1e3)) + " s")));
        past.events().forEach(event -> lines.add(new Line(event.time(), event.type(), event.message())));
        for (Past.FindingRow finding : past.findings()) {
            lines.add(new Line(
                    finding.opened(),
                    finding.severity(),
                    finding.check() + ": " + finding.message() + (finding.closed() == null ? " (still open)" : "")));
            Optional.ofNullable(finding.closed())
                    .ifPresent(closed -> lines.add(new Line(
                            closed, "closed", finding.check() + ", open since " + clock.format(finding.opened()))));
        }
        for (Past.Value value : past.texts()) {
            past.texts().stream()
                    .filter(before -> before.port().equals(value.port())
                            && before.series().equals(value.series())
                            && before.since().isBefore(value.since()))
                    .reduce((older, newer) -> newer)
                    .filter(before -> !before.text().equals(value.text()))
                    .ifPresent(before -> lines.add(new Line(
                            value.since(),
                            "changed",
                            where(value.port()) + value.series().name() + " from " + before.text() + " to "
                                    + value.text())));
        }
        past.earlierPlaces()
                .forEach(period -> lines.add(new Line(
                        requireNonNull(period.until()),
                        "moved",
                        "this cable, serial " + period.text() + ", was in "
                                + past.names().name(period.port()) + " from " + clock.format(period.since())
                                + " until then")));
        lines.sort(Comparator.comparing(Line::time));
        return lines;
    }

    private String where(PortId port) {
        return port.equals(past.place()) ? "" : past.names().name(port) + ": ";
    }
}
