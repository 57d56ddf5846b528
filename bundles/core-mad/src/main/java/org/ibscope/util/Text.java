package org.ibscope.util;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps text from the fabric or from a user harmless on its way out. */
public final class Text {
    /** How many items {@link #some} names. */
    public static final int ITEMS_NAMED = 3;

    private static final int QUOTED_LENGTH = 70;

    private Text() {}

    /** Turns into a blank each character that a terminal would act on rather than show. */
    public static String printable(String text) {
        int plain = 0;
        while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) <= '~') {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> result.appendCodePoint(
                        switch (Character.getType(c)) {
                            case Character.CONTROL,
                                    Character.FORMAT,
                                    Character.SURROGATE,
                                    Character.LINE_SEPARATOR,
                                    Character.PARAGRAPH_SEPARATOR -> ' ';
                            default -> c;
                        }));
        return result.toString();
    }

    /** Quotes bad input for an error message, shortened if it is long. */
    public static String quote(String text) {
        return "'" + printable(text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + "'";
    }

    /** "1 cable", "4,341 cables", "2 switches", "3 tries". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? noun : plural(noun));
    }

    /** "cables", "switches", "supplies". */
    public static String plural(String noun) {
        return noun.endsWith("ry") || noun.endsWith("ly")
                ? noun.substring(0, noun.length() - 1) + "ies"
                : noun + (noun.endsWith("ch") ? "es" : "s");
    }

    /** A line that begins a part of a report, between empty ones. */
    public static String heading(String text) {
        return "\n== " + printable(text) + " ==\n\n";
    }

    /** The first few of a list: "a, b, c and 12 more". */
    public static String some(List<?> items) {
        return items.stream().limit(ITEMS_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (items.size() > ITEMS_NAMED ? " and " + (items.size() - ITEMS_NAMED) + " more" : "");
    }

    /** All of a list: "a", "a and b", "a, b and c". */
    public static String all(List<?> items) {
        List<String> words = items.stream().map(String::valueOf).toList();
        return words.size() < 2
                ? String.join("", words)
                : String.join(", ", words.subList(0, words.size() - 1)) + " and " + words.get(words.size() - 1);
    }

    /** An amount to three digits, with a decimal prefix: "12.5 GB/s", "1.20 k/s", "7". */
    public static String scaled(double amount, String unit) {
        int power = 0;
        double rest = amount;
        for (; rest >= 999.5 && power < 6; power++) {
            rest /= 1000;
        }
        String digits = String.format(
                Locale.ROOT,
                rest >= 99.95 || (power == 0 && rest == Math.rint(rest)) ? "%.0f" : rest >= 9.995 ? "%.1f" : "%.2f",
                rest);
        return (digits + " " + (power == 0 ? "" : "kMGTPE".charAt(power - 1)) + unit).strip();
    }

    /** One CSV row without its line end. Null is empty. Text that a spreadsheet would run gets a leading apostrophe. */
    public static String csvRow(@Nullable Object... cells) {
        StringJoiner row = new StringJoiner(",");
        for (Object cell : cells) {
            String text = cell == null ? "" : printable(cell.toString());
            if (cell instanceof String
                    && !text.isBlank()
                    && "=+-@".indexOf(text.strip().charAt(0)) >= 0) {
                text = "'" + text;
            }
            boolean quoted = text.chars().anyMatch(c -> c == ',' || c == '"' || c == ';');
            row.add(quoted ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
        return row.toString();
    }

    /** A text as it stands in HTML, between tags or in double quotes. */
    public static String html(String text) {
        return printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
