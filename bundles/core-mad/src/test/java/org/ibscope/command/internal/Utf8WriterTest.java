package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import org.junit.jupiter.api.Test;

class Utf8WriterTest {
    @Test
    void textMayBeCutAnywhere() throws IOException {
        String text = "a\u00e9\ud83d\ude00\ud83d\ude01z";
        for (int cut = 0; cut <= text.length(); cut++) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (Writer writer = new Utf8Writer(bytes)) {
                writer.write(text.toCharArray(), 0, cut);
                writer.write("");
                writer.write(text, cut, text.length() - cut);
            }
            assertThat(bytes.toString(UTF_8)).isEqualTo(text);
        }
    }
}
