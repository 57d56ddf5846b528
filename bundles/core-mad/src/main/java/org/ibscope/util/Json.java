package org.ibscope.util;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object under construction. A value is null, a Boolean, an Integer, Long or Double, another object, or a Collection or
 * Stream of values. Anything else is written as its {@code toString()}.
 */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Set if it has been written already. */
    private @Nullable String text;

    private Json() {}

    public static Json object() {
        return new Json();
    }

    /** The outermost object of a command's output, which carries the schema version. */
    public static Json report() {
        return new Json().put("schema", 1);
    }

    public Json put(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    /**
     * One object in place of several that have the same members, by the names of their subnets. Lists are joined, and each object in
     * them gets its {@code subnet}. A flag is true if it is in all. Any other member is the first one's.
     *
     * @param added the members that are numbers to add up, or objects to join in the same way
     */
    public static Json ofSubnets(Map<String, Json> parts, Set<String> added) {
        Json first = parts.values().iterator().next();
        if (parts.size() == 1) {
            return first;
        }
        Json all = new Json();
        first.members.forEach((name, value) -> {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            parts.forEach((subnet, part) -> values.put(subnet, part.members.get(name)));
            all.put(name, join(value, values, added.contains(name), added));
        });
        return all;
    }

    private static @Nullable Object join(
            @Nullable Object first, Map<String, @Nullable Object> values, boolean isAdded, Set<String> added) {
        if (first instanceof Boolean) {
            return !values.containsValue(false);
        }
        if (first instanceof Stream || first instanceof Collection) {
            return values.entrySet().stream()
                    .flatMap(each -> items(each.getValue())
                            .map(item -> item instanceof Json object && object.text == null
                                    ? object.put("subnet", each.getKey())
                                    : item))
                    .distinct();
        }
        if (isAdded && first instanceof Json) {
            Map<String, Json> objects = new LinkedHashMap<>();
            values.forEach((subnet, value) -> objects.put(subnet, value instanceof Json object ? object : new Json()));
            return ofSubnets(objects, added);
        }
        if (isAdded && first instanceof Number) {
            return values.values().stream()
                    .mapToLong(value -> value instanceof Number n ? n.longValue() : 0)
                    .sum();
        }
        return first;
    }

    private static Stream<?> items(@Nullable Object list) {
        return list instanceof Stream<?> stream
                ? stream
                : list instanceof Collection<?> all ? all.stream() : Stream.empty();
    }

    /** Writes the object and a line end. Streams are consumed as they are written. */
    public void print(Writer out) {
        DefaultPrettyPrinter pretty = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator(""));
        pretty.indentArraysWith(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        try {
            JsonGenerator json = FACTORY.createGenerator(out).setPrettyPrinter(pretty);
            write(json, this);
            json.writeRaw('\n');
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same object with its streams consumed now. Nothing more can be put into it, and it can be written many times. */
    public Json written() {
        Json copy = new Json();
        copy.text = line();
        return copy;
    }

    /** As {@link #written}, with each long list of like objects as a table, which {@link JsonInput#items} reads as that list. */
    public Json packed() {
        Json copy = new Json();
        copy.text = line(JsonTables.pack(this));
        return copy;
    }

    boolean isWritten() {
        return text != null;
    }

    Map<String, @Nullable Object> members() {
        return members;
    }

    /** The object in one line, with no blanks. */
    public String line() {
        return line(this);
    }

    private static String line(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Integer || value instanceof Long) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Json object && object.text != null) {
            json.writeRawValue(object.text);
        } else if (value instanceof Json object) {
            writeObject(json, object.members);
        } else if (value instanceof JsonTables.Members members) {
            writeObject(json, members);
        } else if (value instanceof Stream<?> stream) {
            writeArray(json, stream.iterator());
        } else if (value instanceof Collection<?> items) {
            writeArray(json, items.iterator());
        } else {
            json.writeString(value.toString());
        }
    }

    private static void writeObject(JsonGenerator json, Map<String, @Nullable Object> members) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
            json.writeFieldName(member.getKey());
            write(json, member.getValue());
        }
        json.writeEndObject();
    }

    private static void writeArray(JsonGenerator json, Iterator<?> items) throws IOException {
        json.writeStartArray();
        while (items.hasNext()) {
            write(json, items.next());
        }
        json.writeEndArray();
    }
}
