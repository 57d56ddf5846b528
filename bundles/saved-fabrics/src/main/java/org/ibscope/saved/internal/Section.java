package org.ibscope.saved.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** One table of a db_csv. Its columns are found by their names, in any letter case. */
final class Section {
    private final Path file;
    private final String name;
    private final List<String> lines = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();
    private final Map<String, Integer> columns = new HashMap<>();

    Section(Path file, String name) {
        this.file = file;
        this.name = name;
    }

    void add(String line, int number) {
        lines.add(line);
        numbers.add(number);
    }

    /** Its last line may have been cut anywhere. */
    void dropLast() {
        if (!lines.isEmpty()) {
            lines.remove(lines.size() - 1);
        }
    }

    /** Hands over each row below the header. An InputException gets the file and the line. */
    void each(List<String> required, Consumer<Row> reader) {
        if (lines.isEmpty()) {
            return;
        }
        char separator = lines.get(0)
                .replaceFirst("^[^,;\t]*", "")
                .chars()
                .mapToObj(first -> (char) first)
                .findFirst()
                .orElse(',');
        int index = 0;
        try {
            for (CsvRecord record : CsvReader.builder()
                    .fieldSeparator(separator)
                    .skipEmptyLines(false)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .allowExtraCharsAfterClosingQuote(true)
                    .ofCsvRecord(String.join("\n", lines))) {
                List<String> cells = record.getFields();
                if (cells.stream().anyMatch(cell -> cell.indexOf('\n') >= 0)) {
                    throw new InputException("a quote is never closed");
                }
                if (index == 0) {
                    header(cells, required);
                } else if (cells.size() < columns.size()
                        || cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isBlank())) {
                    throw new InputException("it has " + Text.count(cells.size(), "column") + ", where the header of "
                            + name + " has " + columns.size());
                } else {
                    reader.accept(new Row(cells));
                }
                index++;
            }
        } catch (InputException | CsvParseException e) {
            throw InputException.at(file, numbers.get(Math.min(index, numbers.size() - 1)), e.getMessage());
        }
    }

    private void header(List<String> cells, List<String> required) {
        for (int i = 0; i < cells.size() && !cells.get(i).isBlank(); i++) {
            if (columns.putIfAbsent(fold(cells.get(i)), i) != null) {
                throw new InputException(name + " has two columns named " + Text.quote(cells.get(i)));
            }
        }
        List<String> missing = required.stream()
                .filter(column -> !columns.containsKey(fold(column)))
                .toList();
        if (!missing.isEmpty()) {
            throw new InputException("the header of " + name + " lacks " + Text.all(missing));
        }
    }

    /** Old releases write symbol_error_counter. */
    private static String fold(String column) {
        return column.strip().replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** One row. */
    final class Row {
        private final List<String> cells;

        private Row(List<String> cells) {
            this.cells = cells;
        }

        /** Empty if the table lacks the column. */
        String text(String column) {
            Integer index = columns.get(fold(column));
            return index == null ? "" : cells.get(index).strip();
        }

        /** Empty where ibdiagnet has no value. Numbers are decimal, or hex after 0x. */
        OptionalLong optional(String column, long max) {
            String text = text(column);
            if (text.isEmpty()
                    || text.equalsIgnoreCase("N/A")
                    || text.equalsIgnoreCase("ERR")
                    || text.equals("-1")
                    || text.equals("-2")) {
                return OptionalLong.empty();
            }
            boolean isHex = text.regionMatches(true, 0, "0x", 0, 2);
            try {
                long value = Long.parseUnsignedLong(isHex ? text.substring(2) : text, isHex ? 16 : 10);
                if (Long.compareUnsigned(value, max) > 0) {
                    throw new InputException(column + " is " + text + ", and can be at most " + max);
                }
                return OptionalLong.of(value);
            } catch (NumberFormatException e) {
                throw new InputException(column + " is " + Text.quote(text) + ", which is not a whole number", e);
            }
        }

        long number(String column, long max) {
            return optional(column, max).orElseThrow(() -> new InputException(column + " has no value"));
        }

        Guid guid(String column) {
            return new Guid(number(column, -1));
        }

        PortId port(String guidColumn, String numberColumn) {
            return new PortId(guid(guidColumn), (int) number(numberColumn, 255));
        }

        /** An attribute with the fields that the table has columns for. */
        <T> Data.Builder<T> data(Layout<T> layout, Map<String, Field<T>> fields) {
            Data.Builder<T> data = layout.builder();
            fields.forEach((column, field) -> optional(column, field.max()).ifPresent(value -> data.set(field, value)));
            return data;
        }
    }
}
