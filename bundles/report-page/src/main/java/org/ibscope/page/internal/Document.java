package org.ibscope.page.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import org.ibscope.util.Json;

/** One HTML file that holds all it needs. Its policy lets only its own script and style run, and nothing be loaded. */
public final class Document {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; \
            base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>ibscope</title>
            <style>%s</style>
            </head>
            <body>
            <div id="report">Opening the report. <noscript>This report needs JavaScript. It loads nothing from the network.</noscript></div>
            <script id="data" type="application/json">%s</script>
            <script>%s</script>
            </body>
            </html>
            """;

    private Document() {}

    public static String of(Json data) {
        String script = Assets.library() + "\n" + Assets.script() + Assets.read("start.js");
        String style = Assets.style();
        // Within a script element only "<" means anything to HTML, and JSON has it only within strings.
        return PAGE.formatted(hash(script), hash(style), style, data.line().replace("<", "\\u003c"), script);
    }

    /** In gzip and Base64, which start.js undoes. */
    public static String packed(Json data) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(data.line().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private static String hash(String text) {
        try {
            return "sha256-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
