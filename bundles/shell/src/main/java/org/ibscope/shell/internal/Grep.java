package org.ibscope.shell.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.felix.service.command.CommandSession;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jline.builtins.Options;

/** The built-in grep. Gogo's always counts 0 with -c, prints with -q, and misreads {@code a|b}. */
final class Grep {
    static final String[] USAGE = {
        "grep - print the lines that match a Java regular expression",
        "Usage: grep [OPTIONS] PATTERN [FILES]",
        "  -? --help                Show help",
        "  -i --ignore-case         Ignore case",
        "  -n --line-number         Print each line's number",
        "  -q --quiet               Print nothing",
        "     --silent              The same",
        "  -v --invert-match        Select the lines that do not match",
        "  -w --word-regexp         Match only whole words",
        "  -x --line-regexp         Match only whole lines",
        "  -c --count               Print only the number of selected lines",
        "  -o --only-matching       Print only the parts that match",
        "  -F --fixed-strings       PATTERN is plain text",
        "  -E --extended-regexp     Has no effect",
        "     --color=WHEN          always, never or auto",
        "  -B --before-context=NUM  Print NUM lines before each match",
        "  -A --after-context=NUM   Print NUM lines after each match",
        "  -C --context=NUM         Both",
        "     --pad-lines           Pad line numbers"
    };

    private final Options options;
    private final PrintStream out;
    private final Pattern pattern;
    private final List<String> files;
    private final boolean colored;
    private final int before, after;

    Grep(Options options, PrintStream out, boolean outIsTerminal) {
        this.options = options;
        this.out = out;
        files = new ArrayList<>(options.args());
        if (files.isEmpty()) {
            throw new InputException("give a pattern");
        }
        pattern = compile(files.remove(0));
        before = context("before-context");
        after = context("after-context");
        colored = switch (options.isSet("color") ? options.get("color") : "auto") {
            case "always", "yes", "force" -> true;
            case "never", "no", "none" -> false;
            case "auto", "tty", "if-tty" -> outIsTerminal;
            default -> throw new InputException("--color takes always, never or auto");
        };
    }

    private Pattern compile(String text) {
        try {
            // Compiled alone first: inside the group below, a stray parenthesis could pass.
            String regex = options.isSet("fixed-strings")
                    ? Pattern.quote(text)
                    : Pattern.compile(text).pattern();
            String frame =
                    options.isSet("line-regexp") ? "^(?:%s)$" : options.isSet("word-regexp") ? "\\b(?:%s)\\b" : "%s";
            return Pattern.compile(frame.formatted(regex), options.isSet("ignore-case") ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    "bad pattern " + Text.quote(text) + ": " + e.getDescription() + "; -F searches for plain text", e);
        }
    }

    private int context(String side) {
        String name = options.isSet(side) ? side : "context";
        return options.isSet(name) ? Numbers.parseInt("--" + name, options.get(name), 0, Integer.MAX_VALUE) : 0;
    }

    /** Returns whether any line was selected. */
    boolean run(CommandSession session) throws IOException {
        boolean found = false;
        for (TextInput input : TextInput.all(session, files)) {
            try (BufferedReader lines = input.lines()) {
                found |= search(lines, files.size() > 1 ? input.name() + ":" : "") > 0;
            }
        }
        return found;
    }

    private long search(BufferedReader lines, String label) throws IOException {
        boolean quiet = options.isSet("quiet") || options.isSet("silent");
        boolean counting = options.isSet("count");
        boolean inverted = options.isSet("invert-match");
        Deque<String> earlier = new ArrayDeque<>();
        long count = 0, number = 0, lastPrinted = 0, printUntil = 0;
        for (String line = lines.readLine(); line != null && !out.checkError(); line = lines.readLine()) {
            number++;
            boolean selected = pattern.matcher(line).find() != inverted;
            count += selected ? 1 : 0;
            if (quiet && selected) {
                break;
            }
            if (quiet || counting) {
                continue;
            }
            if (selected) {
                if (lastPrinted > 0 && (before > 0 || after > 0) && number - earlier.size() > lastPrinted + 1) {
                    out.println("--");
                }
                earlier.forEach(out::println);
                earlier.clear();
                print(prefix(label, number, ":"), line);
                lastPrinted = number;
                printUntil = number + after;
            } else if (number <= printUntil) {
                out.println(prefix(label, number, "-") + line);
                lastPrinted = number;
            } else if (before > 0) {
                earlier.add(prefix(label, number, "-") + line);
                if (earlier.size() > before) {
                    earlier.remove();
                }
            }
        }
        if (counting && !quiet) {
            out.println(label + count);
        }
        return count;
    }

    private String prefix(String label, long number, String mark) {
        return options.isSet("line-number")
                ? label + (options.isSet("pad-lines") ? "%6d".formatted(number) : String.valueOf(number)) + mark
                : label;
    }

    private void print(String prefix, String line) {
        if (options.isSet("only-matching")) {
            pattern.matcher(line)
                    .results()
                    .map(MatchResult::group)
                    .filter(match -> !match.isEmpty())
                    .forEach(match -> out.println(prefix + match));
        } else {
            out.println(prefix + (colored ? pattern.matcher(line).replaceAll("\033[1;31m$0\033[0m") : line));
        }
    }
}
