package org.ibscope.page.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.util.IbException;

/** The page's script, style and library, read from the bundle. */
public final class Assets {
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "words",
            "amounts",
            "pager",
            "graph",
            "faults",
            "names",
            "layout",
            "geometry",
            "paint",
            "map",
            "findings",
            "columns",
            "measurements",
            "colouring",
            "rows",
            "csv",
            "tables",
            "ports",
            "details",
            "search",
            "address",
            "header",
            "view");

    private Assets() {}

    /** The files share one scope, which keeps their names from the rest of a page. */
    public static String script() {
        return SCRIPTS.stream()
                .map(name -> read(name + ".js"))
                .collect(Collectors.joining("\n", "(() => {\n\"use strict\";\n", "})();\n"));
    }

    public static String style() {
        return read("page.css");
    }

    /** D3, behind the notice that its licence asks of each copy. */
    public static String library() {
        return "/*\n" + read("d3/LICENSE") + "*/\n" + read("d3/d3.min.js");
    }

    static String read(String name) {
        try (InputStream in = Assets.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IbException("the report-page bundle was built without " + name);
            }
            // A browser drops carriage returns before it compares a script with its hash.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
