package org.ibscope.util;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A value in a JSON file. Whatever is missing or of the wrong kind is an InputException that names the file and the place. */
public final class JsonInput {
    private static final Pattern OBJECT_START = Pattern.compile("\\s*\\{\\s*\"");

    private final Path file;

    /** Null for the whole file. */
    private final @Nullable Place place;

    private final @Nullable Object value;

    /** It holds no values, so that a part of a large file can be kept without the rest. */
    private record Place(@Nullable Place parent, Object key) {
        @Override
        public String toString() {
            String before = parent == null ? "" : parent.toString();
            return key instanceof Integer ? before + "[" + key + "]" : before + (before.isEmpty() ? "" : ".") + key;
        }
    }

    private JsonInput(Path file, @Nullable Place place, @Nullable Object value) {
        this.file = file;
        this.place = place;
        this.value = value;
    }

    /** Whether a text begins as a JSON object does. */
    public static boolean isObject(String text) {
        return OBJECT_START.matcher(text).lookingAt();
    }

    /** Parses a file's text. */
    public static JsonInput parse(Path file, String text) {
        List<@Nullable Object> values = values(file, text, 1);
        return new JsonInput(file, null, values.isEmpty() ? null : values.get(0));
    }

    /** The values of a text, of which there may be {@code most}, as plain maps, lists, numbers, strings and flags. */
    public static List<@Nullable Object> values(Path file, String text, int most) {
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            List<@Nullable Object> values = new ArrayList<>();
            @Nullable String[] texts = new String[Integer.highestOneBit(Math.min(1 + text.length() / 64, 1 << 16))];
            while (parser.nextToken() != null) {
                if (values.size() == most) {
                    throw InputException.at(
                            file, parser.currentLocation().getLineNr(), "there is more after the end of the JSON");
                }
                values.add(read(parser, texts));
            }
            return values;
        } catch (JsonProcessingException e) {
            String cause = e.getOriginalMessage().contains("end-of-input")
                    ? "the file breaks off"
                    : // Without Jackson's advice to programmers.
                    "damaged JSON: "
                            + Text.printable(e.getOriginalMessage()
                                    .replaceFirst(
                                            "(?s)(: enable `| \\(not recognized as one|, from `| \\(for ).*", ""));
            throw InputException.at(
                    file, e.getLocation() == null ? 1 : e.getLocation().getLineNr(), cause);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Equal texts mostly share one string, since a snapshot has each GUID many times. */
    private static String shared(String text, @Nullable String[] recent) {
        int slot = text.hashCode() & (recent.length - 1);
        String known = recent[slot];
        if (known != null && known.equals(text)) {
            return known;
        }
        recent[slot] = text;
        return text;
    }

    private static @Nullable Object read(JsonParser parser, @Nullable String[] texts) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>(4);
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, read(parser, texts));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, texts));
            }
            return items;
        }
        if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        }
        return token.isNumeric()
                ? parser.getNumberValue()
                : token.isBoolean() ? parser.getBooleanValue() : shared(parser.getText(), texts);
    }

    /** A member of this object. One that is absent is null. */
    public JsonInput get(String name) {
        if (value instanceof Map<?, ?> members) {
            return new JsonInput(file, new Place(place, name), members.get(name));
        }
        throw problem("expected an object");
    }

    /** This value, unless it is null. */
    public Optional<JsonInput> optional() {
        return value == null ? Optional.empty() : Optional.of(this);
    }

    /** The names of this object's members. */
    public List<String> names() {
        Map<?, ?> members = as(Map.class, "an object");
        return members.isEmpty()
                ? List.of()
                : members.keySet().stream().map(String::valueOf).toList();
    }

    /** The items of a list, or the rows of a table that {@link Json#packed} made of one. */
    public Stream<JsonInput> items() {
        if (JsonTableRows.isTable(value)) {
            JsonTableRows rows = new JsonTableRows(as(Map.class, "a table"), this::problem);
            // Each row follows from the one before, and a stream of an iterator keeps to that order.
            Iterator<JsonInput> inOrder = IntStream.range(0, rows.count)
                    .mapToObj(index -> new JsonInput(file, new Place(place, index), rows.next()))
                    .iterator();
            return StreamSupport.stream(Spliterators.spliterator(inOrder, rows.count, Spliterator.ORDERED), false);
        }
        List<?> items = as(List.class, "a list");
        if (items.isEmpty()) {
            return Stream.empty();
        }
        return IntStream.range(0, items.size())
                .mapToObj(index -> new JsonInput(file, new Place(place, index), items.get(index)));
    }

    /** A list of texts. It is quicker than {@link #items}, which counts where there are millions of short lists. */
    public String[] texts() {
        if (value instanceof List<?> items) {
            String[] texts = new String[items.size()];
            for (int at = 0; at < texts.length; at++) {
                texts[at] = new JsonInput(file, new Place(place, at), items.get(at)).text();
            }
            return texts;
        }
        throw problem("expected a list");
    }

    /** This value as {@link Json#put} takes it. */
    public @Nullable Object copy() {
        if (value instanceof List || JsonTableRows.isTable(value)) {
            return items().map(JsonInput::copy).toList();
        }
        if (value instanceof Map) {
            Json object = Json.object();
            names().forEach(name -> object.put(name, get(name).copy()));
            return object;
        }
        return value;
    }

    public String text() {
        if (value instanceof String text) {
            return text;
        }
        throw problem("expected text");
    }

    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    /** A whole number from 0 to {@code max}. */
    public long number(long max) {
        if ((value instanceof Integer || value instanceof Long)
                && value instanceof Number number
                && number.longValue() >= 0
                && number.longValue() <= max) {
            return number.longValue();
        }
        throw problem("expected a whole number from 0 to " + max);
    }

    /** Any finite number. */
    public double decimal() {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw problem("expected a number");
    }

    public int number(int max) {
        return (int) number((long) max);
    }

    /** Its text as a function reads it. What the function refuses is an error at this place. */
    public <T> T text(Function<String, T> reader) {
        String text = text();
        return here(() -> reader.apply(text));
    }

    /** Runs something that judges this value, and gives its refusal this place. */
    public <T> T here(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw String.valueOf(e.getMessage()).startsWith(file.toString())
                    ? e
                    : problem(String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw problem((value instanceof String text ? Text.quote(text) : "the value") + " makes no sense here");
        }
    }

    public InputException problem(String cause) {
        return new InputException(file + (place == null ? "" : ", at " + place) + ": " + cause);
    }

    private <T> T as(Class<T> type, String what) {
        if (value == null || !type.isInstance(value)) {
            throw problem("expected " + what);
        }
        return type.cast(value);
    }
}
