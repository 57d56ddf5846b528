package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java's own status for a failed start is 1, which would read as findings. Each of these ends at once. */
class JavaStartIT {
    private static String failure(Map<String, String> environment, String before) {
        Outcome outcome = Outcome.run(environment, "sh", "-c", before + " exec \"$0\" --demo check", Outcome.IBSCOPE)
                .expect(3);
        assertThat(outcome.out()).isEmpty();
        return outcome.err();
    }

    @ParameterizedTest
    @CsvSource({"IBSCOPE_JAVA_OPTS, -Xnonsense, -Xnonsense", "JAVA_TOOL_OPTIONS, -Xmx1k, heap"})
    void badOptions(String variable, String options, String said) {
        assertThat(failure(Map.of(variable, options), "")).contains("cannot start", said);
    }

    @Test
    void aLimitOnMemory() {
        assertThat(failure(Map.of(), "ulimit -v 300000;")).contains("cannot start");
    }

    @ParameterizedTest
    @CsvSource({
        "java version \"1.8.0_392\", is Java 8;",
        "openjdk version \"11.0.21\" 2023-10-17, is Java 11;",
        "Error: could not open jvm.cfg, could not open jvm.cfg"
    })
    void aJavaThatIsTooOldOrBroken(String says, String message, @TempDir Path home) throws IOException {
        Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho '" + says + "' >&2\n[ \"$1\" = -version ]\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        assertThat(failure(Map.of("JAVA_HOME", home.toString(), "IBSCOPE_CACHE", "off"), ""))
                .contains(message);
    }
}
