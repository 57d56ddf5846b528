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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
            while (parser.nextToken() != null) {
                if (values.size() == most) {
                    throw InputException.at(
                            file, parser.currentLocation().getLineNr(), "there is more after the end of the JSON");
                }
                values.add(read(parser, new HashMap<>()));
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

    /** Equal texts share one string, since a snapshot has each GUID hundreds of times. */
    private static @Nullable Object read(JsonParser parser, Map<String, String> texts) throws IOException {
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
                : token.isBoolean() ? parser.getBooleanValue() : texts.computeIfAbsent(parser.getText(), text -> text);
    }

    /** A member of this object. One that is absent is null. */
    public JsonInput get(String name) {
        return new JsonInput(
                file, new Place(place, name), as(Map.class, "an object").get(name));
    }

    /** This value, unless it is null. */
    public Optional<JsonInput> optional() {
        return value == null ? Optional.empty() : Optional.of(this);
    }

    /** The names of this object's members. */
    public List<String> names() {
        Map<?, ?> members = as(Map.class, "an object");
        return members.keySet().stream().map(String::valueOf).toList();
    }

    public Stream<JsonInput> items() {
        List<?> items = as(List.class, "a list");
        return IntStream.range(0, items.size())
                .mapToObj(index -> new JsonInput(file, new Place(place, index), items.get(index)));
    }

    /** This value as {@link Json#put} takes it. */
    public @Nullable Object copy() {
        if (value instanceof Map) {
            Json object = Json.object();
            names().forEach(name -> object.put(name, get(name).copy()));
            return object;
        }
        return value instanceof List ? items().map(JsonInput::copy).toList() : value;
    }

    public String text() {
        return as(String.class, "text");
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
