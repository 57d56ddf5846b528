package org.ibscope.monitor.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.page.ReportPage;

/** The live page: the report's script and style, and the service's own panels around them. */
final class PageFiles {
    private static final List<String> SCRIPTS = List.of(
            "service", "units", "plot", "traffic", "quantities", "rates", "values", "lists", "freshness", "live");

    private PageFiles() {}

    static String html() {
        return read("index.html");
    }

    static String style() {
        return ReportPage.style() + read("live.css");
    }

    /** The panels' files share one scope. */
    static String script() {
        return ReportPage.library() + "\n" + ReportPage.script()
                + SCRIPTS.stream()
                        .map(name -> read(name + ".js"))
                        .collect(Collectors.joining("\n", "(() => {\n\"use strict\";\n", "})();\n"));
    }

    private static String read(String name) {
        try (InputStream in = requireNonNull(PageFiles.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
