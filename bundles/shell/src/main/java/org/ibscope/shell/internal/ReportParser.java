package org.ibscope.shell.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** Turns a command's output into the maps and lists that a script works with. */
final class ReportParser {
    private static final JsonFactory FACTORY = new JsonFactory();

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
        try (JsonParser parser = FACTORY.createParser(text)) {
            ReportList values = new ReportList();
            while (parser.nextToken() != null) {
                values.add(value(parser));
            }
            if (values.isEmpty()) {
                throw new InputException(source + " is empty");
            }
            return values.size() == 1 ? values.get(0) : values;
        } catch (JsonProcessingException e) {
            throw new InputException(source + " is not JSON, or is cut short", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                ReportMap map = new ReportMap();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    parser.nextToken();
                    map.put(name, value(parser));
                }
                return map;
            }
            case START_ARRAY -> {
                ReportList list = new ReportList();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(parser));
                }
                return list;
            }
            default -> {
                return scalar(parser);
            }
        }
    }

    private static @Nullable Object scalar(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            // Gogo reads a whole number in a script as a Long, and an Integer would never equal it.
            case VALUE_NUMBER_INT ->
                parser.getNumberValue() instanceof Integer small ? Long.valueOf(small) : parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }
}
