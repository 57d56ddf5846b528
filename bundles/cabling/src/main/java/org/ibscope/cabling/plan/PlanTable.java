package org.ibscope.cabling.plan;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.util.InputException;

/** Reads a CSV of cables as spreadsheets save it. An NDT file is one. */
final class PlanTable {
    /** How far down the table may begin. */
    private static final int TOP = 30;

    private static final Pattern SEPARATOR_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");
    /** Is put after the text. A quote that is never closed swallows it, as it does all rows before it. */
    private static final String LAST = "#end";

    private record Row(int line, List<String> cells) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        List<String> uncommented() {
            return Stream.concat(
                            Stream.of(cells.get(0).substring(1).strip()),
                            cells.stream().skip(1))
                    .toList();
        }

        /** A spreadsheet's #N/A or #REF! is none: that row was meant to be a cable. */
        boolean isComment() {
            return cells.get(0).startsWith("#") && !cells.get(0).matches("#(N/A|[A-Z/0]+[!?])");
        }
    }

    private PlanTable() {}

    /** Empty if the text is no such table. */
    static Optional<CablingPlan> read(Path file, String text) {
        Matcher hint = SEPARATOR_HINT.matcher(text);
        boolean hinted = hint.lookingAt();
        String body = hinted ? text.substring(hint.end()) : text;
        List<String> top = body.lines().limit(TOP).toList();
        char[] separators = (hinted ? hint.group(1) : ",;\t|").toCharArray();
        for (char separator : separators) {
            // Line by line, so that a fault further down is reported as one of the table.
            List<Row> sample = IntStream.range(0, top.size())
                    .mapToObj(i -> new Row(i + 1, split(top.get(i), separator)))
                    .toList();
            for (Row row : sample) {
                Optional<Columns> header = Columns.named(row.cells);
                if (header.isPresent()) {
                    return Optional.of(cables(file, rows(file, body, separator), header.get(), row));
                }
            }
            Optional<Columns> plain = sample.stream()
                    .filter(row -> !row.isComment())
                    .flatMap(row -> Columns.plain(row.cells).stream())
                    .findFirst();
            if (plain.isPresent()) {
                // A title, or a header in words of its own, has no digit where the ports are.
                Row header = sample.stream()
                        .takeWhile(row -> row.filled() < 2
                                || row.isComment()
                                || plain.get().lacksPorts(row.cells))
                        .reduce(new Row(0, List.of()), (earlier, later) -> later);
                return Optional.of(cables(file, rows(file, body, separator), plain.get(), header));
            }
        }
        // Last, since "Source, Destination" may also stand above the headings of a wider table.
        for (char separator : separators) {
            for (int i = 0; i < top.size(); i++) {
                Row row = new Row(i + 1, split(top.get(i), separator));
                Optional<Columns> header = Columns.joined(row.cells);
                if (header.isPresent()) {
                    return Optional.of(cables(file, rows(file, body, separator), header.get(), row));
                }
            }
        }
        return Optional.empty();
    }

    private static CablingPlan cables(Path file, List<Row> rows, Columns columns, Row header) {
        if (columns.areRepeatedIn(header.cells)) {
            throw InputException.at(file, header.line, "there are two tables side by side. Put one below the other");
        }
        List<PlannedCable> cables = new ArrayList<>();
        List<IgnoredRow> ignored = new ArrayList<>();
        NoteColumns notes = NoteColumns.of(header.cells, columns);
        for (Row row : rows) {
            Consumer<String> ignore =
                    reason -> ignored.add(new IgnoredRow(file.toString(), row.line, Evidence.exempt(reason)));
            try {
                if (row.isComment()) {
                    if (columns.fit(row.uncommented())) {
                        ignore.accept("a comment, since it begins with #");
                    }
                } else if (row.line < header.line && columns.fit(row.cells)) {
                    throw new InputException("this looks like a cable, but the table's heading is below it, in line "
                            + header.line + ". Move it down, or put # in front");
                } else if (row.line <= header.line || row.cells.equals(header.cells)) {
                    if (columns.mayNameTwoDevices(row.cells)
                            && Columns.named(row.cells).isEmpty()) {
                        ignore.accept("taken for a heading");
                    }
                } else if (row.filled() > 0) {
                    columns.whyNoCable(row.cells)
                            .ifPresentOrElse(
                                    ignore,
                                    () -> cables.add(notes.note(
                                            columns.cable(row.cells, file + ", line " + row.line), row.cells)));
                }
            } catch (InputException e) {
                throw InputException.at(file, row.line, e.getMessage());
            }
        }
        return new CablingPlan(List.copyOf(cables), List.of(), List.copyOf(ignored));
    }

    private static List<String> split(String line, char separator) {
        try {
            return parser(separator).ofCsvRecord(line).stream()
                    .findFirst()
                    .map(PlanTable::cells)
                    .orElse(List.of(""));
        } catch (CsvParseException e) {
            return List.of("");
        }
    }

    private static List<Row> rows(Path file, String text, char separator) {
        List<Row> rows = new ArrayList<>();
        try {
            parser(separator)
                    .ofCsvRecord(text + "\n" + LAST)
                    .forEach(row -> rows.add(new Row((int) row.getStartingLineNumber(), cells(row))));
        } catch (CsvParseException e) {
            throw InputException.at(
                    file, rows.isEmpty() ? 1 : rows.get(rows.size() - 1).line + 1, "a quote is out of place");
        }
        Row last = rows.remove(rows.size() - 1);
        if (!last.cells.equals(List.of(LAST))) {
            throw InputException.at(file, last.line, "a quote is never closed");
        }
        return rows;
    }

    private static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowExtraFields(true)
                .allowMissingFields(true);
    }

    private static List<String> cells(CsvRecord row) {
        return row.getFields().stream().map(Cells::clean).toList();
    }
}
