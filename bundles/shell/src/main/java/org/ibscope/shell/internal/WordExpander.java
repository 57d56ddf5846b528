package org.ibscope.shell.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.felix.gogo.runtime.ArgList;
import org.apache.felix.gogo.runtime.Closure;
import org.apache.felix.gogo.runtime.Expander;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;

/** Expands a word as Gogo does, except that a value stays text. {@link ScriptRewriter} puts the calls into a script. */
final class WordExpander {
    /** Where a word stands. */
    enum Use {
        /** In a statement or a list. */
        ARGUMENT,
        /** In a map. */
        VALUE,
        /** After {@code <<<}. */
        INPUT
    }

    private static final Pattern SYNTAX = Pattern.compile("[\\\\\"'{},*?\\[\\]()|<~]");

    /** For each text that has backslashes from the script itself: that text with only the other backslashes doubled. */
    private final Map<String, String> echoForms = Collections.synchronizedMap(new WeakHashMap<>());

    void addTo(CommandSession gogo) {
        gogo.put(ScriptRewriter.WORD, (Function) this::word);
        gogo.put(ScriptRewriter.ASSIGN, (Function) WordExpander::assign);
    }

    /** What to give Gogo's echo, so that it reads the script's {@code \t} as a tab and leaves the backslashes of data. */
    String forEcho(String text) {
        return echoForms.getOrDefault(text, doubleBackslashes(text));
    }

    private static String doubleBackslashes(String text) {
        return text.replace("\\", "\\\\");
    }

    private @Nullable Object word(CommandSession session, List<Object> arguments) throws Exception {
        Closure place = (Closure) arguments.get(0);
        // A closure takes over the arguments of the one around it only when it runs.
        place.execute(session, null);
        Use use = Use.valueOf(arguments.get(1).toString());
        String word = ScriptRewriter.decode(arguments.get(2).toString());
        WordScope scope = new WordScope(place);
        if (use == Use.INPUT) {
            // Gogo puts double quotes around what follows <<<. These two close and reopen them.
            return '"' + escape(Objects.toString(expand('"' + word + '"', scope), "")) + '"';
        }
        Object value = expand(word, scope);
        // Gogo turns a call's null into "", but spreads an ArgList into arguments as it is.
        return value == null && use == Use.ARGUMENT ? new ArgList(Collections.singletonList(null)) : value;
    }

    /** Takes an operator, a name and a value. Before {@code ||} it fails, so that the statement after it runs. */
    private static @Nullable Object assign(CommandSession session, List<Object> arguments) {
        List<Object> values = arguments.subList(2, arguments.size());
        session.put(arguments.get(1).toString(), values.size() == 1 ? values.get(0) : new ArrayList<>(values));
        Process.Utils.current().error(arguments.get(0).toString().equals("||") ? 1 : 0);
        return null;
    }

    private @Nullable Object expand(String word, WordScope scope) throws Exception {
        List<Substitution> parts = Substitution.in(word);
        List<String> texts = new ArrayList<>();
        for (Substitution part : parts) {
            Object value = scope.valueOf(part.text(word), part.quoted());
            int others = word.length() - part.text(word).length();
            if (others == 0) {
                return value instanceof Collection<?> items ? asGogoList(items, scope) : value;
            }
            if (others == 2 && part.quoted() && value instanceof ArgList items) {
                return asGogoList(items.stream().map(String::valueOf).toList(), scope);
            }
            texts.add(
                    part.fillsQuotes(word) && value instanceof Collection<?> items
                            ? items.stream().map(String::valueOf).collect(Collectors.joining(" "))
                            : Objects.toString(value, ""));
        }
        Object result = fill(word, parts, texts, scope, UnaryOperator.identity());
        if (!(result instanceof CharSequence)) {
            return result;
        }
        String text = result.toString();
        if (text.contains("\\")) {
            String echoForm = String.valueOf(fill(word, parts, texts, scope, this::forEcho));
            // A weak map keeps its old key, which may be about to go.
            echoForms.remove(text);
            echoForms.put(text, echoForm);
        }
        return text;
    }

    /** Gogo replaces a list of one item by the item. A loop over a report's one finding would then fail. */
    private static @Nullable Object asGogoList(Collection<?> items, WordScope scope) {
        if (items instanceof ArgList) {
            return items;
        }
        if (scope.usesReport()) {
            return ReportParser.list(items);
        }
        return items.size() == 1 ? items.iterator().next() : new ArrayList<>(items);
    }

    /** Lets Gogo expand the word, with each value outside any quotes and its special characters escaped. */
    private static @Nullable Object fill(
            String word, List<Substitution> parts, List<String> texts, WordScope scope, UnaryOperator<String> change)
            throws Exception {
        StringBuilder safe = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < parts.size(); i++) {
            Substitution part = parts.get(i);
            String quote = part.quoted() ? "\"" : "";
            safe.append(word, copied, part.start())
                    .append(quote)
                    .append(scope.keep(escape(change.apply(texts.get(i)))))
                    .append(quote);
            copied = part.end();
        }
        return Expander.expand(safe.append(word, copied, word.length()), scope);
    }

    private static String escape(String text) {
        return SYNTAX.matcher(text).replaceAll("\\\\$0");
    }
}
