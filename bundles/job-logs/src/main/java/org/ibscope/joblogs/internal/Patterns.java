package org.ibscope.joblogs.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the optional parts of a line. */
final class Patterns {
    private Patterns() {}

    /** The first group of the first match, or an empty text. */
    static String find(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : "";
    }
}
