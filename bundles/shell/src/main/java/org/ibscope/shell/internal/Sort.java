package org.ibscope.shell.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jline.builtins.Options;
import org.jspecify.annotations.Nullable;

/** The built-in sort. Gogo's has no -n, fails on a line without a number, and ignores the last character of a key. */
final class Sort {
    static final String[] USAGE = {
        "sort - print lines in order",
        "Usage: sort [OPTIONS] [FILES]",
        "  -? --help                    Show help",
        "  -f --ignore-case             Ignore case",
        "  -r --reverse                 Reverse the order",
        "  -u --unique                  Print equal lines once",
        "  -t --field-separator=SEP     Fields end at this character, not at blanks",
        "  -b --ignore-leading-blanks   Ignore blanks at the start of a key",
        "  -n --numeric-sort            Compare numbers. A key without one counts as 0",
        "  -k --key=KEY                 Compare from one field to another, as in 2 or 3,3nr"
    };

    private static final String POSITION = "([1-9]\\d{0,5})(?:\\.(\\d{1,6}))?[bfnr]*";
    private static final Pattern KEY = Pattern.compile(POSITION + "(?:," + POSITION + ")?");
    private static final Pattern NUMBER = Pattern.compile("\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)");

    private final Options options;
    private final Pattern field;

    Sort(Options options) {
        this.options = options;
        String separator = options.isSet("field-separator") ? options.get("field-separator") : "";
        field = Pattern.compile(
                separator.isEmpty()
                        ? "\\s*\\S+"
                        : "(?<![^S])[^S]*".replace("S", "\\x{%x}".formatted(separator.codePointAt(0))));
    }

    void run(CommandSession session, PrintStream out) throws IOException {
        List<String> keys = options.getList("key");
        Comparator<String> order = (keys.isEmpty() ? Stream.of("1") : keys.stream())
                .map(this::order)
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        List<String> lines = new ArrayList<>();
        for (TextInput input : TextInput.all(session, options.args())) {
            try (BufferedReader reader = input.lines()) {
                for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                    lines.add(line);
                }
            }
        }
        lines.sort(order);
        (options.isSet("unique") ? lines.stream().distinct() : lines.stream()).forEach(out::println);
    }

    private Comparator<String> order(String key) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches()) {
            throw new InputException("bad key " + Text.quote(key) + ": expected fields, such as 2 or 3,3nr");
        }
        MatchResult range = parts.toMatchResult();
        boolean skipBlanks = has(key, "b", "ignore-leading-blanks");
        Function<String, String> text = line -> {
            List<MatchResult> fields = field.matcher(line).results().toList();
            int start = offset(line, fields, range.group(1), range.group(2), skipBlanks, false);
            int end = offset(line, fields, range.group(3), range.group(4), skipBlanks, true);
            return line.substring(start, Math.max(start, end));
        };
        Comparator<String> order = has(key, "n", "numeric-sort")
                ? Comparator.comparing(text.andThen(Sort::number))
                : Comparator.comparing(
                        text, has(key, "f", "ignore-case") ? String.CASE_INSENSITIVE_ORDER : Comparator.naturalOrder());
        return has(key, "r", "reverse") ? order.reversed() : order;
    }

    /** As in POSIX, a key that has letters of its own ignores the options. */
    private boolean has(String key, String letter, String option) {
        return key.matches(".*[bfnr].*") ? key.contains(letter) : options.isSet(option);
    }

    /** Where a key starts or ends in a line. Fields and characters count from 1. */
    private static int offset(
            String line,
            List<MatchResult> fields,
            @Nullable String fieldNumber,
            @Nullable String characterNumber,
            boolean skipBlanks,
            boolean isEnd) {
        if (fieldNumber == null || Integer.parseInt(fieldNumber) > fields.size()) {
            return line.length();
        }
        MatchResult field = fields.get(Integer.parseInt(fieldNumber) - 1);
        int start = skipBlanks ? field.end() - field.group().stripLeading().length() : field.start();
        int character = characterNumber == null ? 0 : Integer.parseInt(characterNumber);
        if (character == 0) {
            return isEnd ? field.end() : start;
        }
        return Math.min(field.end(), start + (isEnd ? character : character - 1));
    }

    /** Not a double, which cannot tell large counters apart. */
    private static BigDecimal number(String key) {
        Matcher number = NUMBER.matcher(key);
        return number.lookingAt() ? new BigDecimal(number.group(1)) : BigDecimal.ZERO;
    }
}
