package org.ibscope.jobs.internal.pairs;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Reads a table of two ends and a result. The cells say which column is which, so the headings may be in any words, or missing. */
final class PairTable {
    private static final Pattern NUMBER = Pattern.compile("(?i)(\\d[\\d.,]*(?:e[+-]?\\d+)?) ?([gm]i?b\\S*)?"),
            UNIT = Pattern.compile("(?i)(?<![a-z])([gm])(i?)(b)(it|yte)?s?(?:ps|[/_ ]?s|(?![a-z]))"),
            PASS = Pattern.compile("(?i)pass(ed)?|ok|good|success(ful)?|true|yes"),
            FAIL = Pattern.compile("(?i)fail(ed|ure)?|bad|slow|error|time(d )?out|false|no"),
            NOT_RUN = Pattern.compile("(?i)|-|#?n/?a|nan|skip(ped)?"),
            DEVICE = Pattern.compile("(?i)mlx\\d_\\w+(:\\d)?|hca-\\d+|ibp\\w+"),
            NAME = Pattern.compile("(?i)[a-z].*|0x\\p{XDigit}+|\\p{XDigit}{16}"),
            SPEED_HEADING = Pattern.compile("(?i).*(bw|bandwidth|throughput|speed|result|average|avg|rate|[gm]i?b).*"),
            OTHER_HEADING =
                    Pattern.compile("(?i).*(round|lat|usec|time|size|#bytes|iter|msg|expect|threshold|port|lid).*"),
            END_HEADING =
                    Pattern.compile(
                            "(?i).*(from|source|src|dest|dst|target|client|server|host|node|peer|local|remote|send|receiv|guid).*|to|[ab]");

    private record Row(int line, List<String> cells) {
        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        boolean hasResult() {
            return cells.size() >= 3 && cells.stream().anyMatch(cell -> is(NUMBER, cell) || isVerdict(cell));
        }
    }

    private final Path file;
    private final List<Row> rows;
    private final Row heading;

    private PairTable(Path file, List<Row> all) {
        this.file = file;
        // A title may hold a number too, but it has fewer cells than the table.
        long width = all.stream()
                .filter(Row::hasResult)
                .collect(Collectors.groupingBy(row -> row.cells.size(), TreeMap::new, Collectors.counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        int first = 0;
        while (!all.get(first).hasResult() || all.get(first).cells.size() < width) {
            first++;
        }
        // "failed" may head a column of yes and no.
        if (first + 1 < all.size()
                && !String.join(",", all.get(first).cells).matches("(?i).*(\\d|\\b(yes|no|true|false)\\b).*")
                && String.join(",", all.get(first + 1).cells).matches("(?i).*(\\d|\\b(yes|no|true|false)\\b).*")) {
            first++;
        }
        // Pairs that were not run may come before the first result.
        while (first > 0
                && all.get(first - 1).cells.stream()
                                .filter(cell -> cell.matches("[^ ]*\\d\\d.*|.*:.*\\d"))
                                .count()
                        >= 2
                && all.get(first - 1).cells.size() >= width - 1) {
            first--;
        }
        heading = first == 0 ? new Row(0, List.of()) : all.get(first - 1);
        rows = all.stream()
                .skip(first)
                .filter(row -> !row.cells.equals(heading.cells))
                .toList();
    }

    static List<PairResult> read(Path file, List<String> lines) {
        List<Row> best = List.of();
        long most = 0;
        for (char separator : "\t;|, ".toCharArray()) {
            List<Row> rows = split(file, lines, separator).stream()
                    .filter(row -> !String.join("", row.cells).matches("[-=:+ ]*|(#|```).*"))
                    .toList();
            long count = rows.stream().filter(Row::hasResult).count();
            if (count > most) {
                most = count;
                best = rows;
            }
        }
        if (best.isEmpty()) {
            throw new InputException(
                    file
                            + " is neither perftest's output nor a table of two ends and a result, such as gpu001:mlx5_0,gpu002:mlx5_0,390.4");
        }
        return new PairTable(file, best).results();
    }

    private static List<Row> split(Path file, List<String> lines, char separator) {
        if (separator == ' ') {
            return IntStream.range(0, lines.size())
                    .mapToObj(i -> new Row(
                            i + 1,
                            List.of(lines.get(i).replace('\u00a0', ' ').strip().split("\\s+", -1))))
                    .toList();
        }
        // FastCSV takes either blanks before a quote or text after one, as in a title. So the blanks go first.
        try {
            return CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraCharsAfterClosingQuote(true)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .ofCsvRecord(String.join("\n", lines).replace('\u00a0', ' ').replaceAll("(?<! ) ++\"", "\""))
                    .stream()
                    .map(record -> row(file, record, separator))
                    .toList();
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    private static Row row(Path file, CsvRecord record, char separator) {
        int line = (int) record.getStartingLineNumber();
        // A stray quote would hide the pairs after it in one cell.
        if (record.getFields().stream()
                .flatMap(cell -> cell.lines().skip(1))
                .map(inner -> new Row(
                        line,
                        Stream.of(inner.split(Pattern.quote(String.valueOf(separator)), -1))
                                .map(String::strip)
                                .toList()))
                .anyMatch(Row::hasResult)) {
            throw InputException.at(file, line, "a quote is not closed before the next pair");
        }
        return new Row(
                line,
                record.getFields().stream()
                        .map(cell -> cell.replace('\n', ' ').strip())
                        .toList());
    }

    private static boolean is(Pattern pattern, String text) {
        return pattern.matcher(text).matches();
    }

    private static boolean isVerdict(String cell) {
        return is(PASS, cell) || is(FAIL, cell);
    }

    /** Those in which most of the filled cells are of one kind. */
    private List<Integer> columns(Predicate<String> kind) {
        return IntStream.range(
                        0, Math.max(heading.cells.size(), rows.get(0).cells.size()))
                .filter(column -> {
                    List<String> filled = rows.stream()
                            .map(row -> row.cell(column))
                            .filter(cell -> !is(NOT_RUN, cell))
                            .toList();
                    return !filled.isEmpty() && 2 * filled.stream().filter(kind).count() >= filled.size();
                })
                .boxed()
                .toList();
    }

    /** Those with such a heading, or all if fewer than are needed have one. */
    private List<Integer> preferring(List<Integer> columns, int needed, Predicate<String> headed) {
        List<Integer> some = columns.stream()
                .filter(column -> headed.test(heading.cell(column)))
                .toList();
        return some.size() >= needed ? some : columns;
    }

    private List<PairResult> results() {
        List<Integer> devices = columns(cell -> is(DEVICE, cell));
        List<Integer> ends = preferring(
                columns(cell -> is(NAME, cell) && !isVerdict(cell) && !is(DEVICE, cell)),
                2,
                title -> is(END_HEADING, title));
        if (ends.size() < 2
                || (ends.size() > 2 && ends.stream().allMatch(column -> is(END_HEADING, heading.cell(column))))) {
            throw InputException.at(
                    file,
                    rows.get(0).line,
                    "cannot tell which two columns are the ends. Head them 'from' and 'to', and name hosts or adapters in them");
        }
        List<Integer> numbers = columns(cell -> is(NUMBER, cell) || isVerdict(cell)).stream()
                .filter(column -> !ends.contains(column) && !is(OTHER_HEADING, heading.cell(column)))
                .filter(column -> rows.stream().anyMatch(row -> is(NUMBER, row.cell(column))))
                .toList();
        numbers = preferring(numbers, 1, title -> is(SPEED_HEADING, title));
        numbers = preferring(numbers, 1, title -> title.matches("(?i).*(average|avg|mean).*"));
        if (numbers.size() > 1) {
            throw InputException.at(
                    file, rows.get(0).line, "cannot tell which column is the result. Head only that one 'Gb/s'");
        }
        int value = numbers.isEmpty() ? -1 : numbers.get(0);
        if (rows.stream().allMatch(row -> row.cell(value).matches("[01]"))
                && Double.isNaN(gbpsPer(heading.cell(value)))) {
            throw InputException.at(file, rows.get(0).line, "0 and 1 could mean either result. Write pass and fail");
        }
        int verdict = columns(PairTable::isVerdict).stream()
                .filter(column -> column != value)
                .findFirst()
                .orElse(-1);
        // Under "failed", yes is bad.
        boolean isInverse = heading.cell(verdict).matches("(?i)(is.?)?(fail(ed)?|slow|bad|error)\\??");
        List<PairResult> results = new ArrayList<>();
        for (Row row : rows) {
            String from = end(row, ends.get(0), devices, 0), to = end(row, ends.get(1), devices, devices.size() - 1);
            Boolean passed = null;
            double bandwidth = Double.NaN, factor = Double.NaN;
            for (String cell : List.of(row.cell(value), row.cell(verdict))) {
                Matcher number = NUMBER.matcher(cell);
                if (isVerdict(cell)) {
                    passed = is(PASS, cell) != (isInverse && cell.matches("(?i)yes|no|true|false"));
                } else if (number.matches()) {
                    bandwidth = number(row, number.group(1));
                    factor = gbpsPer(number.group(2) != null ? number.group(2) : heading.cell(value));
                } else if (!is(NOT_RUN, cell)) {
                    throw InputException.at(
                            file, row.line, Text.quote(cell) + " is neither a bandwidth, nor pass or fail");
                }
            }
            boolean isGbps = !Double.isNaN(factor);
            results.add(new PairResult(row.line, from, to, isGbps ? bandwidth * factor : bandwidth, isGbps, passed));
        }
        return results;
    }

    private String end(Row row, int column, List<Integer> devices, int which) {
        if (row.cell(column).isEmpty()) {
            throw InputException.at(file, row.line, "a pair needs two ends. If this line is no pair, put # in front");
        }
        String device = devices.isEmpty() ? "" : row.cell(devices.get(which));
        return row.cell(column) + (device.isEmpty() ? "" : ":" + device);
    }

    private double number(Row row, String text) {
        String plain = text.matches("\\d{1,3}(,\\d{3})+\\.\\d+")
                ? text.replace(",", "")
                : text.contains(",") ? text.replace(".", "").replace(',', '.') : text;
        if (text.matches("\\d{1,3},\\d{3}") || !plain.matches("(?i)\\d+(\\.\\d*)?(e[+-]?\\d{1,2})?")) {
            throw InputException.at(
                    file, row.line, "the number " + Text.quote(text) + " is not clear. Write it like 46500.5");
        }
        return Double.parseDouble(plain);
    }

    /** NaN if the text names no unit. */
    private static double gbpsPer(String text) {
        Matcher unit = UNIT.matcher(text);
        if (!unit.find()) {
            return Double.NaN;
        }
        // In one letter case, GB/S and mb/s may be bits or bytes.
        if (unit.group(4) == null && unit.group().matches("[GM]B.?S|[gm]b[/_ ]s")) {
            return Double.NaN;
        }
        boolean isBytes = unit.group(4) != null
                ? unit.group(4).equalsIgnoreCase("yte")
                : unit.group(3).equals("B") || !unit.group(2).isEmpty();
        int power = unit.group(1).equalsIgnoreCase("g") ? 3 : 2;
        return Math.pow(unit.group(2).isEmpty() ? 1000 : 1024, power) * (isBytes ? 8 : 1) / 1e9;
    }
}
