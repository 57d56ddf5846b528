package org.ibscope.phy.internal.command;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;

/** The ends of cables for people: many as a table, or the two of one cable side by side. */
final class CableText {
    private static final String NONE = "-";

    /** The longest bar of a histogram. Each mark is a power of ten. */
    private static final int BAR = 20;

    private CableText() {}

    static void table(List<CableRow> rows, PrintWriter out) {
        TextTable table = new TextTable(column -> column >= 3 && column <= 7);
        table.add(List.of(
                "PORT",
                rows.stream().anyMatch(row -> !cage(row).isEmpty()) ? "CAGE" : "",
                "PEER",
                "RAW",
                "EFFECTIVE",
                "SYMBOL",
                "TEMP",
                "MIN RX",
                "PART",
                "SERIAL",
                ""));
        for (CableRow row : rows) {
            table.add(List.of(
                    row.port().toString(),
                    cage(row),
                    Objects.toString(row.port().peer(), row.isUp() ? "(unread)" : "(down)"),
                    rate(row, BerKind.RAW),
                    rate(row, BerKind.EFFECTIVE),
                    rate(row, BerKind.SYMBOL),
                    lowest(row, Sensor.TEMPERATURE),
                    lowest(row, Sensor.RX_POWER),
                    row.module().map(ModuleInfo::part).orElse(NONE),
                    row.module().map(ModuleInfo::serial).orElse(NONE),
                    Optional.ofNullable(row.lack()).or(row::downReason).orElse("")));
        }
        table.print(out);
    }

    private static String cage(CableRow row) {
        return row.label().equals(Integer.toString(row.port().number())) ? "" : row.label();
    }

    private static String rate(CableRow row, BerKind kind) {
        return row.ber(kind).map(total -> ErrorRate.text(total.rate())).orElse(NONE);
    }

    private static String lowest(CableRow row, Sensor sensor) {
        return row.values(sensor).stream()
                .min(Double::compare)
                .map(sensor::text)
                .orElse(NONE);
    }

    static void sideBySide(List<CableRow> ends, PrintWriter out) {
        TextTable table = new TextTable(column -> false);
        BiConsumer<String, Function<CableRow, Optional<String>>> line = (heading, cell) -> {
            if (ends.stream().map(cell).anyMatch(Optional::isPresent)) {
                table.add(Stream.concat(
                                Stream.of(heading),
                                ends.stream().map(end -> cell.apply(end).orElse(NONE)))
                        .toList());
            }
        };
        line.accept("Port", end -> Optional.of(end.port().toString()));
        line.accept("Cage", end -> Optional.of(cage(end)).filter(label -> !label.isEmpty()));
        line.accept("Link", end -> Optional.of(end.isUp() ? end.rate().orElse("up") : "down"));
        line.accept("Reading", end -> Optional.ofNullable(end.lack()));
        line.accept("Down because", CableRow::downReason);
        line.accept("Last went down", CableRow::lastDown);
        line.accept("Fast recovery", CableRow::fastRecovery);
        line.accept(
                "Module",
                end -> end.module()
                        .map(module -> module.vendor() + " " + module.part())
                        .or(() -> Optional.of("none").filter(any -> end.lack() == null && !end.isUp())));
        line.accept("Serial", end -> end.module().map(ModuleInfo::serial));
        line.accept(
                "Type",
                end -> end.module()
                        .map(module -> module.type()
                                + end.metres()
                                        .map(metres -> ", "
                                                + BigDecimal.valueOf(metres)
                                                        .stripTrailingZeros()
                                                        .toPlainString() + " m")
                                        .orElse("")));
        for (Sensor sensor : Sensor.values()) {
            line.accept(heading(sensor.toString()) + ", " + sensor.unit(), end -> readings(end, sensor));
        }
        line.accept("FEC", CableRow::fec);
        line.accept("Counted over", end -> end.ber(BerKind.RAW).map(ErrorRate::duration));
        for (BerKind kind : CableRow.KINDS) {
            line.accept(
                    heading(kind + " BER"),
                    end -> end.ber(kind)
                            .map(total -> ErrorRate.text(total.rate())
                                    + (total.errors() == 0
                                            ? ""
                                            : " (" + Text.count((long) total.errors(), "error") + ")")));
        }
        line.accept(
                "Symbols corrected",
                end -> end.histogram().isEmpty()
                        ? Optional.empty()
                        : Optional.of("codewords; each # is a power of ten"));
        IntStream.range(0, FecHistogram.BINS).forEach(bin -> line.accept("", end -> bar(end, bin)));
        table.print(out);
    }

    private static String heading(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    private static Optional<String> readings(CableRow end, Sensor sensor) {
        List<Double> values = end.values(sensor);
        return end.module()
                .filter(any -> !values.isEmpty())
                .map(module -> values.stream().map(sensor::digits).collect(Collectors.joining(" "))
                        + module.limits(sensor)
                                .map(limits -> " (" + sensor.digits(limits.low()) + " to "
                                        + sensor.digits(limits.high()) + ")")
                                .orElse(""));
    }

    private static Optional<String> bar(CableRow end, int bin) {
        return end.histogram().stream().skip(bin).findFirst().map(count -> {
            String digits = CableExports.whole(count).toString();
            return "%-2s %s%s"
                    .formatted(
                            end.get(FecBins.REGISTER).orElseThrow().name(bin),
                            count == 0 ? "" : "#".repeat(Math.min(BAR, digits.length())) + " ",
                            digits);
        });
    }
}
