package org.ibscope.util;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the objects of one of {@link JsonTables}' tables, one at a time. */
final class JsonTableRows {

    /** A few bytes can stand for any number of rows. 40,000 hosts need a million. */
    private static final int MOST_ROWS = 16_000_000;

    private interface Column {
        @Nullable
        Object next();

        boolean hasMore();
    }

    final int count;

    private final Function<String, InputException> problem;
    private final List<String> names;
    private final Map<String, Integer> places = new HashMap<>();
    private final Column[] columns;
    private int made;

    static boolean isTable(@Nullable Object value) {
        return value instanceof Map<?, ?> members && members.containsKey(JsonTables.ROWS);
    }

    /** {@code problem} gives a cause the table's place. */
    JsonTableRows(Map<?, ?> table, Function<String, InputException> problem) {
        this.problem = problem;
        if (!(table.get(JsonTables.ROWS) instanceof Integer rows && rows > 0 && rows <= MOST_ROWS)) {
            throw problem.apply("expected a table of 1 to " + Text.count(MOST_ROWS, "row"));
        }
        count = rows;
        if (!(table.get(JsonTables.COLUMNS) instanceof Map<?, ?> saved)) {
            throw problem.apply("the table has no columns");
        }
        names = saved.keySet().stream().map(String::valueOf).toList();
        names.forEach(name -> places.put(name, places.size()));
        columns = names.stream().map(name -> column(name, saved.get(name))).toArray(Column[]::new);
    }

    Map<String, @Nullable Object> next() {
        @Nullable Object[] cells = new Object[columns.length];
        made++;
        for (int at = 0; at < cells.length; at++) {
            cells[at] = columns[at].next();
            if (made == count && columns[at].hasMore()) {
                throw damaged(names.get(at));
            }
        }
        return new Row(cells);
    }

    /** Far cheaper to make than a hash map, and there are millions. */
    private final class Row extends AbstractMap<String, @Nullable Object> {
        private final @Nullable Object[] cells;

        Row(@Nullable Object[] cells) {
            this.cells = cells;
        }

        @Override
        public @Nullable Object get(Object name) {
            int at = places.getOrDefault(name, -1);
            return at < 0 ? null : cells[at];
        }

        @Override
        public Set<Entry<String, @Nullable Object>> entrySet() {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            names.forEach(name -> members.put(name, get(name)));
            return members.entrySet();
        }
    }

    private InputException damaged(String column) {
        return problem.apply(
                "the column " + Text.quote(column) + " is damaged, or does not have one value for each row");
    }

    private Column column(String name, @Nullable Object saved) {
        if (saved instanceof List<?> cells) {
            return new Plain(name, cells.iterator());
        }
        Map<?, ?> form = saved instanceof Map<?, ?> members ? members : Map.of();
        if (form.get(JsonTables.EDITS) instanceof List<?> edits) {
            return new Edited(name, new Plain(name, edits.iterator()));
        }
        if (form.get(JsonTables.ZIP) instanceof List<?> places) {
            return new Zipped(places.stream().map(place -> column(name, place)).toList());
        }
        if (form.containsKey(JsonTables.REPEAT)) {
            return new Repeated(
                    name, column(name, form.get(JsonTables.REPEAT)), column(name, form.get(JsonTables.TIMES)));
        }
        throw damaged(name);
    }

    private final class Plain implements Column {
        private final String name;
        private final Iterator<?> cells;

        Plain(String name, Iterator<?> cells) {
            this.name = name;
            this.cells = cells;
        }

        @Override
        public @Nullable Object next() {
            if (!cells.hasNext()) {
                throw damaged(name);
            }
            return cells.next();
        }

        @Override
        public boolean hasMore() {
            return cells.hasNext();
        }
    }

    private final class Repeated implements Column {
        private final String name;
        private final Column values, times;
        private @Nullable Object value;
        private int left;

        Repeated(String name, Column values, Column times) {
            this.name = name;
            this.values = values;
            this.times = times;
        }

        @Override
        public @Nullable Object next() {
            if (left == 0) {
                if (!(times.next() instanceof Integer run && run > 0)) {
                    throw damaged(name);
                }
                left = run;
                value = values.next();
            }
            left--;
            return value;
        }

        @Override
        public boolean hasMore() {
            return left > 0 || values.hasMore() || times.hasMore();
        }
    }

    private final class Edited implements Column {
        private final String name;
        private final Column edits;
        private String last = "";

        Edited(String name, Column edits) {
            this.name = name;
            this.edits = edits;
        }

        @Override
        public String next() {
            if (edits.next() instanceof Integer start
                    && edits.next() instanceof String middle
                    && edits.next() instanceof Integer end
                    && start >= 0
                    && end >= 0
                    && start <= last.length() - end) {
                last = last.substring(0, start) + middle + last.substring(last.length() - end);
                return last;
            }
            throw damaged(name);
        }

        @Override
        public boolean hasMore() {
            return edits.hasMore();
        }
    }

    private record Zipped(List<Column> places) implements Column {
        @Override
        public Object next() {
            List<@Nullable Object> items = new ArrayList<>(places.size());
            for (Column place : places) {
                Object item = place.next();
                if (!"".equals(item)) {
                    items.add(item);
                }
            }
            return items;
        }

        @Override
        public boolean hasMore() {
            return places.stream().anyMatch(Column::hasMore);
        }
    }
}
