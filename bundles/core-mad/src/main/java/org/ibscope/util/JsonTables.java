package org.ibscope.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns long lists of like objects into tables, column by column, since one port's values mostly repeat those of the port before.
 * docs/commands/snapshots.md has the forms, and {@link JsonTableRows} reads them.
 */
final class JsonTables {

    static final String ROWS = "$rows", COLUMNS = "$columns";
    static final String REPEAT = "repeat", TIMES = "times", EDITS = "edits", ZIP = "zip";

    /** A shorter list gains too little to be worth reading as a table. */
    private static final int FEWEST_ROWS = 16;

    /** Longer lists in a column are not taken apart. */
    private static final int LONGEST_ZIPPED = 64;

    /** About what an edit's two numbers take. */
    private static final int EDIT_CHARS = 6;

    private JsonTables() {}

    /** A value of {@link Json} as plain maps, lists, numbers, strings and flags, with tables in it. */
    static @Nullable Object pack(@Nullable Object value) {
        if (value instanceof Json object) {
            return object.isWritten() ? object : members(object);
        }
        if (value instanceof Stream<?> stream) {
            return list(stream.iterator());
        }
        if (value instanceof Collection<?> items) {
            return list(items.iterator());
        }
        return value == null
                        || value instanceof Boolean
                        || value instanceof Integer
                        || value instanceof Long
                        || value instanceof Double
                ? value
                : value.toString();
    }

    private static Members members(Json object) {
        Members members = new Members();
        object.members().forEach((name, value) -> members.put(name, pack(value)));
        return members;
    }

    /** An object that can be compared. */
    static final class Members extends LinkedHashMap<String, @Nullable Object> {
        private static final long serialVersionUID = 1;

        Members with(String name, Object value) {
            put(name, value);
            return this;
        }
    }

    /** Rows go into the columns as they come, so that a large fabric's are never all held as objects. */
    private static Object list(Iterator<?> items) {
        Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        int rows = 0;
        List<@Nullable Object> unlike = new ArrayList<>();
        while (items.hasNext()) {
            Object item = items.next();
            if (unlike.isEmpty()
                    && item instanceof Json row
                    && !row.members().isEmpty()
                    && (rows == 0 || row.members().keySet().equals(columns.keySet()))) {
                row.members()
                        .forEach((name, cell) ->
                                add(columns.computeIfAbsent(name, unused -> new ArrayList<>()), pack(cell)));
                rows++;
            } else {
                unlike.add(pack(item));
            }
        }
        if (unlike.isEmpty() && rows >= FEWEST_ROWS) {
            Members packed = new Members();
            columns.forEach((name, cells) -> packed.put(name, column(cells)));
            return new Members().with(ROWS, rows).with(COLUMNS, packed);
        }
        List<@Nullable Object> all = new ArrayList<>(rows + unlike.size());
        for (int row = 0; row < rows; row++) {
            Members members = new Members();
            for (Map.Entry<String, List<@Nullable Object>> column : columns.entrySet()) {
                members.put(column.getKey(), column.getValue().get(row));
            }
            all.add(members);
        }
        all.addAll(unlike);
        return all;
    }

    /** Equal neighbours share one object. */
    private static void add(List<@Nullable Object> cells, @Nullable Object cell) {
        Object last = cells.isEmpty() ? null : cells.get(cells.size() - 1);
        cells.add(Objects.equals(last, cell) ? last : cell);
    }

    private static Object column(List<@Nullable Object> cells) {
        List<@Nullable Object> values = new ArrayList<>(), times = new ArrayList<>();
        for (int start = 0, end = 0; start < cells.size(); start = end) {
            while (end < cells.size() && Objects.equals(cells.get(start), cells.get(end))) {
                end++;
            }
            values.add(cells.get(start));
            times.add(end - start);
        }
        if (values.size() * 3L <= cells.size() * 2L) {
            return new Members().with(REPEAT, unrepeated(values)).with(TIMES, column(times));
        }
        return unrepeated(cells);
    }

    private static Object unrepeated(List<@Nullable Object> cells) {
        if (cells.size() < FEWEST_ROWS) {
            return cells;
        }
        if (cells.stream().allMatch(JsonTables::isZippable)) {
            return zip(cells);
        }
        // Programs count the length of other text in different ways.
        return cells.stream().allMatch(cell -> cell instanceof String text && isAscii(text)) ? edits(cells) : cells;
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > 0x7f) {
                return false;
            }
        }
        return true;
    }

    private static boolean isZippable(@Nullable Object cell) {
        return cell instanceof List<?> items
                && items.size() <= LONGEST_ZIPPED
                && items.stream().allMatch(item -> item instanceof String text && !text.isEmpty());
    }

    /** A column for each place in the lists, with empty text where a list has ended. */
    private static Object zip(List<@Nullable Object> cells) {
        List<List<?>> lists = cells.stream()
                .<List<?>>map(cell -> (List<?>) Objects.requireNonNull(cell))
                .toList();
        int longest = lists.stream().mapToInt(List::size).max().orElse(0);
        List<Object> columns = new ArrayList<>();
        for (int place = 0; place < longest; place++) {
            List<@Nullable Object> column = new ArrayList<>(lists.size());
            for (List<?> items : lists) {
                column.add(place < items.size() ? items.get(place) : "");
            }
            columns.add(column(column));
        }
        return new Members().with(ZIP, columns);
    }

    /** For each text: how much of the start of the one before it keeps, what follows, and how much of the end it keeps. */
    private static Object edits(List<@Nullable Object> cells) {
        List<Object> edits = new ArrayList<>(3 * cells.size());
        long saved = 0;
        String last = "";
        for (Object cell : cells) {
            String text = String.valueOf(cell);
            int most = Math.min(last.length(), text.length()), start = 0, end = 0;
            while (start < most && last.charAt(start) == text.charAt(start)) {
                start++;
            }
            while (start + end < most && last.charAt(last.length() - 1 - end) == text.charAt(text.length() - 1 - end)) {
                end++;
            }
            edits.addAll(List.of(start, text.substring(start, text.length() - end), end));
            saved += start + end - EDIT_CHARS;
            last = text;
        }
        return saved > 0 ? new Members().with(EDITS, edits) : cells;
    }
}
