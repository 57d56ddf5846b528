package org.ibscope.notify.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookTest {
    private static final String URL = "http://127.0.0.1/s3cr3t";

    @TempDir
    Path folder;

    private List<Webhook> read(String text) throws IOException {
        return Webhook.read(
                Files.writeString(folder.resolve("hooks"), text).toString(), Path::of, Set.of("ber", "optics"));
    }

    @Test
    void aLineIsReadAsPeopleTypeIt() throws IOException {
        Webhook hook = read("\ufeff# chat\r\n\r\n " + URL + "\tSeverity = ERROR only=ber, actions # pager\r\n")
                .get(0);
        assertThat(hook.url()).hasToString(URL);
        assertThat(hook.least()).isEqualTo(Severity.ERROR);
        assertThat(hook.only()).containsOnly("ber", "actions");
        assertThat(hook + hook.id()).doesNotContain("s3cr3t");
    }

    @Test
    void anErrorNamesTheLineAndNeverTheUrl() {
        for (String line : List.of(
                "127.0.0.1/s3cr3t",
                "ftp://127.0.0.1/s3cr3t",
                URL + "|",
                "http://me:s3cr3t@127.0.0.1/",
                URL + "0",
                "http://127.0.0.1:99999/s3cr3t",
                URL + " " + URL,
                URL + " only=" + URL,
                URL + " severity=" + URL,
                URL + " skip=")) {
            assertThatThrownBy(() -> read(URL + "0\n" + line), line)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("line 2")
                    .hasMessageNotContaining("s3cr3t")
                    .hasNoCause();
        }
        assertThatThrownBy(() -> read("# none\n")).hasMessageContaining("holds no URL");
        assertThatThrownBy(() -> Webhook.read(URL, Path::of, Set.of()))
                .hasMessageContaining("give a file")
                .hasMessageNotContaining("s3cr3t");
    }
}
