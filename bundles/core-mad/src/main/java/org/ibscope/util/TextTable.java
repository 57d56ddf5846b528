package org.ibscope.util;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Rows of text in aligned columns. A column that is empty in every row, its heading included, is left out. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final IntPredicate alignsRight;

    /** Begins with no rows. {@code alignsRight} is given a column's index. */
    public TextTable(IntPredicate alignsRight) {
        this.alignsRight = alignsRight;
    }

    /** Adds a row. All rows have the same number of cells. */
    public void add(List<String> cells) {
        rows.add(cells.stream().map(Text::printable).toList());
    }

    public void print(PrintWriter out) {
        int[] widths = IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                if (widths[column] > 0) {
                    line.add(alignsRight.test(column) ? padding + row.get(column) : row.get(column) + padding);
                }
            }
            out.print(line.toString().stripTrailing() + "\n");
        }
    }
}
