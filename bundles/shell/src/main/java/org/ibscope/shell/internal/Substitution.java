package org.ibscope.shell.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part of a word that stands for a value: a variable, a command in parentheses, or an expression.
 *
 * @param quoted whether it is between double quotes
 */
record Substitution(int start, int end, boolean quoted) {
    /** As in Gogo, a dot is part of a variable's name. */
    static final Pattern VARIABLE = Pattern.compile("\\$[\\p{javaJavaIdentifierPart}.&&[^$]]+");

    /** Those of a word, without the ones nested in them. Gogo substitutes nothing between single quotes. */
    static List<Substitution> in(String word) {
        List<Substitution> found = new ArrayList<>();
        Matcher variable = VARIABLE.matcher(word);
        boolean quoted = false;
        int at = 0;
        while (at < word.length()) {
            int end;
            if (variable.region(at, word.length()).lookingAt()) {
                end = variable.end();
                found.add(new Substitution(at, end, quoted));
            } else if (word.startsWith("${", at) || word.startsWith("$(", at) || word.startsWith("%(", at)) {
                end = endOfBrackets(word, at + 1);
                if (end < 0) {
                    // Gogo reports the syntax error.
                    return List.of();
                }
                found.add(new Substitution(at, end, quoted));
            } else {
                quoted ^= word.charAt(at) == '"';
                end = skip(word, at);
            }
            at = end;
        }
        return found;
    }

    /** The index after the matching bracket, or -1. */
    private static int endOfBrackets(String word, int start) {
        char open = word.charAt(start);
        char close = open == '{' ? '}' : ')';
        int depth = 0;
        boolean quoted = false;
        for (int at = start; at < word.length(); at = skip(word, at)) {
            char c = word.charAt(at);
            quoted ^= c == '"';
            if (!quoted && c == open) {
                depth++;
            } else if (!quoted && c == close && --depth == 0) {
                return at + 1;
            }
        }
        return -1;
    }

    /** The index after one character, one escape, or one text in single quotes. */
    private static int skip(String word, int at) {
        return switch (word.charAt(at)) {
            case '\\' -> at + 2;
            case '\'' -> Math.max(at, word.indexOf('\'', at + 1)) + 1;
            default -> at + 1;
        };
    }

    String text(String word) {
        return word.substring(start, end);
    }

    /** Whether nothing else is between its quotes. */
    boolean fillsQuotes(String word) {
        return quoted && word.charAt(start - 1) == '"' && word.startsWith("\"", end);
    }
}
