package org.ibscope.mad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** A node name map: names that a site gives its nodes in place of their descriptions. */
public final class NodeNames {
    public static final NodeNames NONE = new NodeNames(Map.of());

    /** The name is in quotes, or runs to a comment; in a row of a spreadsheet, it runs to the next cell. */
    private static final Pattern ENTRY = Pattern.compile(
            "\"?(?<guid>[^\\s#\",;]++)(?:\"(?=[\\s,;]))?\\s*+(?:[,;]?\\s*+\"(?<quoted>[^\"]*+)|,(?<comma>[^#,]*+)|;(?<semicolon>[^#;]*+)|(?<bare>[^#]*+)).*");

    private final Map<Guid, String> names;

    private NodeNames(Map<Guid, String> names) {
        this.names = names;
    }

    public static NodeNames of(Map<Guid, String> names) {
        return new NodeNames(Map.copyOf(names));
    }

    public Map<Guid, String> all() {
        return Map.copyOf(names);
    }

    /** Reads lines of {@code GUID "name"}. Of two names for one GUID the first holds, as in infiniband-diags. */
    public static NodeNames read(Path file) {
        Map<Guid, String> names = new HashMap<>();
        UserFiles.eachLine(file, line -> {
            Matcher entry = ENTRY.matcher(line.replace('\u201c', '"').replace('\u201d', '"'));
            if (!entry.matches()) {
                throw new InputException("expected a GUID and a name, found " + Text.quote(line));
            }
            Guid guid = Guid.parse(entry.group("guid"));
            String name = entry.group("quoted") != null
                    ? entry.group("quoted")
                    : Stream.of("comma", "semicolon", "bare")
                            .map(entry::group)
                            .filter(Objects::nonNull)
                            .findAny()
                            .orElseThrow()
                            .strip();
            if (!name.isEmpty()) {
                names.putIfAbsent(guid, name);
            }
        });
        return new NodeNames(names);
    }

    /** The node's name in the map, or else its description. */
    public String name(Guid node, String description) {
        return names.getOrDefault(node, description);
    }

    /** As {@link #name}, but as infiniband-diags shows a description: with a blank for each byte beyond ASCII. */
    public String asciiName(Guid node, String description) {
        String mapped = names.get(node);
        if (mapped != null) {
            return mapped;
        }
        byte[] bytes = description.getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < 0) {
                bytes[i] = ' ';
            }
        }
        return new String(bytes, UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeNames that && names.equals(that.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }
}
