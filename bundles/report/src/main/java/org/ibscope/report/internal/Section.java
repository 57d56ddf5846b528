package org.ibscope.report.internal;

import java.util.List;
import java.util.stream.IntStream;

/** A part of the report in words, which the text and the page both show. Its table may have no rows. */
record Section(String title, String lead, List<String> columns, List<Row> rows, List<String> notes) {
    /** @param plot values that the page draws in the last cell; or none */
    record Row(List<String> cells, List<Double> plot) {
        static Row of(String... cells) {
            return new Row(List.of(cells), List.of());
        }
    }

    /** The columns that some row fills. */
    List<Integer> usedColumns() {
        return IntStream.range(0, columns.size())
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.cells.get(column).isEmpty()))
                .boxed()
                .toList();
    }
}
