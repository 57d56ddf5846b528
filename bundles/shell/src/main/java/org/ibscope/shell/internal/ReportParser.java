package org.ibscope.shell.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/** Turns a command's output into the maps and lists that a script works with. */
final class ReportParser {

    /** These two classes only mark a value as part of a report. */
    @SuppressWarnings("serial")
    private static final class ReportMap extends LinkedHashMap<String, @Nullable Object> {}

    @SuppressWarnings("serial")
    private static final class ReportList extends ArrayList<@Nullable Object> {}

    private ReportParser() {}

    static boolean isReport(@Nullable Object value) {
        return value instanceof ReportMap || value instanceof ReportList;
    }

    static List<@Nullable Object> list(Collection<?> items) {
        ReportList list = new ReportList();
        list.addAll(items);
        return list;
    }

    /** The report of a command that prints no JSON. */
    static Map<String, @Nullable Object> lines(String text) {
        ReportMap report = new ReportMap();
        report.put("lines", list(text.lines().toList()));
        return report;
    }

    /** The one JSON value in the text, or a list if there are several. {@code source} names the text in an error. */
    static @Nullable Object json(String source, String text) {
        List<@Nullable Object> values;
        try {
            values = JsonInput.values(Path.of("-"), text, Integer.MAX_VALUE);
        } catch (InputException e) {
            throw new InputException(source + " is not JSON, or is cut short", e);
        }
        if (values.isEmpty()) {
            throw new InputException(source + " is empty");
        }
        return marked(values.size() == 1 ? values.get(0) : values);
    }

    private static @Nullable Object marked(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            ReportMap map = new ReportMap();
            members.forEach((name, member) -> map.put(name.toString(), marked(member)));
            return map;
        }
        if (value instanceof List<?> items) {
            ReportList list = new ReportList();
            items.forEach(item -> list.add(marked(item)));
            return list;
        }
        // Gogo reads a whole number in a script as a Long, and an Integer would never equal it.
        return value instanceof Integer small ? Long.valueOf(small) : value;
    }
}
