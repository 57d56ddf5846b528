package org.ibscope.launcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One clause of an OSGi header, such as {@code a.b;a.c;version="[1,2)";resolution:=optional}.
 *
 * @param parameters attributes and directives alike, by their names without a type
 */
record ManifestClause(List<String> names, Map<String, String> parameters) {
    static List<ManifestClause> parse(@Nullable String header) {
        List<ManifestClause> clauses = new ArrayList<>();
        for (String clause : split(header == null ? "" : header, ',')) {
            List<String> names = new ArrayList<>();
            Map<String, String> parameters = new HashMap<>();
            for (String part : split(clause, ';')) {
                int equals = part.indexOf('=');
                if (equals < 0) {
                    names.add(unquoted(part));
                } else {
                    int colon = part.indexOf(':');
                    parameters.put(
                            part.substring(0, colon < 0 ? equals : Math.min(colon, equals))
                                    .strip(),
                            unquoted(part.substring(equals + 1)));
                }
            }
            if (!names.isEmpty()) {
                clauses.add(new ManifestClause(names, parameters));
            }
        }
        return clauses;
    }

    String name() {
        return names.get(0);
    }

    /** Empty if there is no such parameter. */
    String get(String parameter) {
        return parameters.getOrDefault(parameter, "");
    }

    boolean isOptional() {
        return get("resolution").equals("optional");
    }

    private static String unquoted(String text) {
        return text.strip().replace("\"", "");
    }

    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        char[] letters = text.toCharArray();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= letters.length; at++) {
            if (at == letters.length || (letters[at] == separator && !quoted)) {
                String part = text.substring(start, at);
                if (!part.isBlank()) {
                    parts.add(part);
                }
                start = at + 1;
            } else if (letters[at] == '"') {
                quoted = !quoted;
            }
        }
        return parts;
    }
}
