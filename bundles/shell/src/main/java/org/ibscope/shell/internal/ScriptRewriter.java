package org.ibscope.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.Token;
import org.ibscope.shell.internal.WordExpander.Use;

/**
 * Makes Gogo hand the words that have substitutions to {@link WordExpander}.
 *
 * <p>Gogo pastes a value into its word, and then reads the result again for quotes, braces and file patterns. So a
 * quote or a bracket in a node's description, or in JSON, changes the word or fails. Gogo has no hook at that point.
 * Each such word is therefore replaced, before Gogo sees it, by a call: {@code (.word { } ARGUMENT 'encoded word')}.
 * The empty closure gives the call access to the {@code $it} and {@code $args} of its place in the script.
 */
final class ScriptRewriter {
    static final String WORD = ".word", ASSIGN = ".assign";

    private static final Pattern CALL = Pattern.compile("\\(\\.word \\{ } \\w+ '([^']*)'\\)");
    private static final AtomicInteger REDIRECTIONS = new AtomicInteger();

    private record Edit(int start, int end, String text) {}

    private final List<Edit> edits = new ArrayList<>();

    private ScriptRewriter() {}

    static String rewrite(String script) {
        ScriptRewriter rewriter = new ScriptRewriter();
        rewriter.program(new Parser(script).program());
        rewriter.edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Edit edit : rewriter.edits) {
            result.append(script, copied, edit.start).append(edit.text);
            copied = edit.end;
        }
        return result.append(script, copied, script.length()).toString();
    }

    /** Puts the user's words back into a message that quotes a rewritten script. */
    static String restore(String text) {
        return CALL.matcher(text).replaceAll(call -> Matcher.quoteReplacement(decode(call.group(1))));
    }

    static String decode(String word) {
        return URLDecoder.decode(word, UTF_8);
    }

    private void program(Parser.Program program) {
        String operator = "";
        for (Token token : program.tokens()) {
            if (token instanceof Parser.Operator) {
                operator = token.toString();
                continue;
            }
            List<? extends Token> parts =
                    token instanceof Parser.Pipeline pipeline ? pipeline.tokens() : List.of(token);
            int start = Integer.MAX_VALUE;
            for (Token part : parts) {
                if (part instanceof Parser.Statement statement) {
                    start = Stream.concat(statement.tokens().stream(), statement.redirections().stream())
                            .mapToInt(Token::start)
                            .reduce(start, Math::min);
                    statement.tokens().forEach(word -> value(word, Use.ARGUMENT));
                    redirections(statement.redirections(), start, operator.equals("||") ? "||" : "&&");
                }
            }
        }
    }

    private void value(Token token, Use use) {
        if (token instanceof Parser.Closure closure) {
            program(closure.program());
        } else if (token instanceof Parser.Sequence sequence) {
            program(sequence.program());
        } else if (token instanceof Parser.Array array) {
            if (array.list() != null) {
                array.list().forEach(item -> value(item, Use.ARGUMENT));
            } else {
                array.map().forEach((key, item) -> Stream.of(key, item).forEach(word -> value(word, Use.VALUE)));
            }
        } else if (needsCall(token.toString())) {
            replace(token, call(token.toString(), use));
        }
    }

    /** Gogo passes on a variable unchanged if it is the whole word. Backslashes are noted for echo. */
    private static boolean needsCall(String word) {
        return !Substitution.VARIABLE.matcher(word).matches()
                && (word.contains("\\") || !Substitution.in(word).isEmpty());
    }

    /**
     * Gogo cannot call a function while it opens a redirection. So a statement in front of the pipeline expands the word
     * into a variable. It is joined by the operator that stood before the pipeline, so that both run or neither does.
     */
    private void redirections(List<Token> tokens, int pipelineStart, String operator) {
        for (int i = 1; i < tokens.size(); i++) {
            String kind = tokens.get(i - 1).toString();
            String word = tokens.get(i).toString();
            boolean isText = kind.equals("<<<");
            if (!kind.matches("<<-?") && !Substitution.in(word).isEmpty()) {
                String name = ".redirection" + REDIRECTIONS.incrementAndGet();
                String call = call(word, isText ? Use.INPUT : Use.ARGUMENT);
                edits.add(new Edit(
                        pipelineStart,
                        pipelineStart,
                        "%s '%s' %s %s %s ".formatted(ASSIGN, operator, name, call, operator)));
                replace(tokens.get(i), "$" + name);
            }
        }
    }

    private static String call(String word, Use use) {
        return "(%s { } %s '%s')".formatted(WORD, use, URLEncoder.encode(word, UTF_8));
    }

    private void replace(Token token, String text) {
        edits.add(new Edit(token.start(), token.start() + token.length(), text));
    }
}
