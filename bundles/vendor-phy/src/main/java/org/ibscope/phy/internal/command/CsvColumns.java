package org.ibscope.phy.internal.command;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.util.Text;

/** A CSV's columns, each with its heading and the way to get its value from a row. */
final class CsvColumns<R> {
    private final Map<String, Function<R, Optional<?>>> columns = new LinkedHashMap<>();

    CsvColumns<R> add(String heading, Function<R, Object> value) {
        return addOptional(heading, row -> Optional.of(value.apply(row)));
    }

    CsvColumns<R> addOptional(String heading, Function<R, Optional<?>> value) {
        columns.put(heading, value);
        return this;
    }

    void print(Map<String, List<R>> bySubnet, PrintWriter out) {
        boolean areSeveral = bySubnet.size() > 1;
        out.print(String.join(",", columns.keySet()) + (areSeveral ? ",subnet" : "") + "\n");
        bySubnet.forEach((subnet, rows) -> rows.forEach(row -> out.print(Text.csvRow(Stream.concat(
                                columns.values().stream()
                                        .<Object>map(column -> column.apply(row).orElse(null)),
                                Stream.of(subnet).filter(any -> areSeveral))
                        .toArray())
                + "\n")));
    }
}
