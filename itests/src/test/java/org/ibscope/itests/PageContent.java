package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.GZIPInputStream;

/** The JSON that is packed in a page, for tests that need no browser. */
final class PageContent {
    private PageContent() {}

    /** Of its first subnet. */
    static String of(Path page) throws IOException {
        String packed = Files.readString(page).split("\"packed\":\"", 2)[1].split("\"", 2)[0];
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
