package org.ibscope.counters.internal;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Saved;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;
import org.jspecify.annotations.Nullable;

/** The ports' counters as a table, as CSV and as JSON. */
final class CounterViews {
    private static final List<Counter> COUNTERS = List.of(Counter.values());
    private static final int NAME_COLUMNS = 2;

    private CounterViews() {}

    static void table(List<PortRow> rows, boolean rates, PrintWriter out) {
        TextTable lines = new TextTable(column -> column >= NAME_COLUMNS);
        lines.add(List.of(
                "PORT",
                "PEER",
                "RATE",
                "SENT",
                "RECEIVED",
                rates ? "USE" : "",
                "XMITWAIT",
                "DISCARDS",
                "ERRORS",
                "OTHER"));
        for (PortRow row : rows) {
            Double use = row.utilization();
            lines.add(List.of(
                    row.port().toString(),
                    Objects.toString(row.port().peer(), "(unread)"),
                    Objects.toString(row.linkRate(), row.planes() > 1 ? row.planes() + " planes" : "?"),
                    cell(row, Set.of(Counter.XMIT_DATA), "B"),
                    cell(row, Set.of(Counter.RCV_DATA), "B"),
                    !rates ? "" : use == null ? "-" : Math.round(use * 100) + "%",
                    cell(row, Set.of(Counter.XMIT_WAIT), ""),
                    cell(row, Set.of(Counter.XMIT_DISCARDS), ""),
                    cell(row, PortRow.ERRORS, ""),
                    cell(row, PortRow.OTHER_ERRORS, "")));
        }
        lines.print(out);
    }

    private static String cell(PortRow row, Set<Counter> counters, String unit) {
        if (row.now() == null || (row.rates() && row.before() == null)) {
            return "unread";
        }
        if (counters.stream().anyMatch(row::isSaturated)) {
            return "saturated";
        }
        if (counters.stream().anyMatch(row::wasReset)) {
            return "reset";
        }
        return counters.stream()
                .map(row::amount)
                .filter(Objects::nonNull)
                .reduce(Double::sum)
                .map(sum -> Text.scaled(sum, unit + (row.rates() ? "/s" : "")))
                .orElse("-");
    }

    /** What a counter's rate is called: the data counters' are in bytes. */
    private static String rateName(Counter counter) {
        return counter.isData() ? bytesName(counter) : counter.toString();
    }

    private static String bytesName(Counter counter) {
        return counter.toString().replace("Data", "Bytes");
    }

    static void csvHeader(boolean rates, PrintWriter out) {
        List<String> names = new ArrayList<>(List.of(
                "time",
                "guid",
                "port",
                "description",
                "lid",
                "peer_guid",
                "peer_port",
                "peer_description",
                "width",
                "speed",
                "read"));
        COUNTERS.forEach(counter -> names.add(counter.toString()));
        COUNTERS.stream().filter(Counter::isData).forEach(counter -> names.add(bytesName(counter)));
        COUNTERS.stream().filter(counter -> rates).forEach(counter -> names.add(rateName(counter) + "PerSecond"));
        out.print(String.join(",", names) + ",saturated" + (rates ? ",reset\n" : "\n"));
    }

    static void csv(List<PortRow> rows, Instant time, PrintWriter out) {
        for (PortRow row : rows) {
            Port port = row.port();
            Port peer = port.peer();
            LinkRate rate = row.linkRate();
            List<@Nullable Object> cells = new ArrayList<>(Arrays.asList(
                    time, port.node().guid(), port.number(), port.node().description(), port.lid()));
            cells.addAll(
                    peer == null
                            ? Collections.nCopies(3, null)
                            : List.of(
                                    peer.node().guid(),
                                    peer.number(),
                                    peer.node().description()));
            cells.addAll(rate == null ? Collections.nCopies(2, null) : List.of(rate.widthText(), rate.speedText()));
            cells.add(row.now() != null);
            COUNTERS.forEach(counter -> cells.add(row.total(counter)));
            COUNTERS.stream().filter(Counter::isData).forEach(counter -> cells.add(row.bytes(counter)));
            COUNTERS.stream()
                    .filter(counter -> row.rates())
                    .map(row::perSecond)
                    .forEach(value -> cells.add(
                            value == null
                                    ? null
                                    : BigDecimal.valueOf(value)
                                            .setScale(3, RoundingMode.HALF_EVEN)
                                            .toPlainString()));
            cells.add(String.join(" ", names(row::isSaturated)));
            if (row.rates()) {
                cells.add(String.join(" ", names(row::wasReset)));
            }
            out.print(Text.csvRow(cells.toArray()) + "\n");
        }
    }

    private static List<String> names(Predicate<Counter> which) {
        return COUNTERS.stream().filter(which).map(Counter::toString).toList();
    }

    private static Json json(Port port) {
        return Saved.port(port.id()).put("description", port.node().description());
    }

    static Json json(PortRow row) {
        Port peer = row.port().peer();
        LinkRate rate = row.linkRate();
        Json totals = Json.object();
        Json rates = Json.object();
        for (Counter counter : COUNTERS) {
            totals.put(counter.toString(), row.total(counter));
            if (counter.isData()) {
                totals.put(bytesName(counter), row.bytes(counter));
            }
            rates.put(rateName(counter), row.perSecond(counter));
        }
        Json json = json(row.port())
                .put("lid", row.port().lid().isUnicast() ? row.port().lid().value() : null)
                .put("peer", peer == null ? null : json(peer))
                .put("width", rate == null ? null : rate.widthText())
                .put("speed", rate == null ? null : rate.speedText())
                .put("planes", row.planes())
                .put("counters", row.now() == null ? null : totals)
                .put("saturated", names(row::isSaturated));
        return row.rates()
                ? json.put("rates", row.now() == null || row.before() == null ? null : rates)
                        .put("utilization", row.utilization())
                        .put("reset", names(row::wasReset))
                : json;
    }
}
