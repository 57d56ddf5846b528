package org.ibscope.shell.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.felix.gogo.runtime.Evaluate;
import org.apache.felix.gogo.runtime.Expander;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The variables that one word sees: the script's, and temporary ones that no other thread of a pipeline can change. */
final class WordScope implements Evaluate {
    private static final String TEMPORARY = ".temporary";

    private final Evaluate script;
    private final Map<String, @Nullable Object> temporaries = new HashMap<>();
    private boolean usesReport;

    WordScope(Evaluate script) {
        this.script = script;
    }

    /** The value of a substitution, before Gogo would look for quotes and file patterns in it. */
    @Nullable
    Object valueOf(String substitution, boolean quoted) throws Exception {
        if (substitution.startsWith("%")) {
            return expr(new Token(substitution.substring(2, substitution.length() - 1)));
        }
        // An assignment is the one place where Gogo hands out such a value. With # the word itself is only its length.
        new Expander("", this, quoted, false, false, false, false)
                .expand("${#" + TEMPORARY + "::=" + substitution + "}");
        return temporaries.get(TEMPORARY);
    }

    /** Keeps a text, and returns the substitution that stands for it. */
    String keep(String text) {
        String name = TEMPORARY + temporaries.size();
        temporaries.put(name, text);
        return "${" + name + "}";
    }

    /** Whether a variable that was read held a report, or a part of one. */
    boolean usesReport() {
        return usesReport;
    }

    @Override
    public @Nullable Object eval(Token command) throws Exception {
        return script.eval(new Parser(ScriptRewriter.rewrite(command.toString())).sequence());
    }

    @Override
    public @Nullable Object get(String name) {
        Object value = name.startsWith(TEMPORARY) ? temporaries.get(name) : script.get(name);
        usesReport |= ReportParser.isReport(value);
        return value;
    }

    @Override
    public @Nullable Object put(String name, @Nullable Object value) {
        return name.startsWith(TEMPORARY) ? temporaries.put(name, value) : script.put(name, value);
    }

    @Override
    public @Nullable Object expr(Token expression) {
        return script.expr(expression);
    }

    @Override
    public @Nullable Path currentDir() {
        return script.currentDir();
    }

    @Override
    public ClassLoader classLoader() {
        return script.classLoader();
    }
}
