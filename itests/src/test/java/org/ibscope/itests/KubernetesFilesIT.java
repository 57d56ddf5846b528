package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is written and shipped for Kubernetes, where that needs no cluster. */
class KubernetesFilesIT {
    private static Outcome topology(String format, String option, String value) {
        return InProcess.ibscope("--demo", "topology", "--format", format, option, value);
    }

    @Test
    void keysAreChosenAndChecked() {
        assertThat(topology("kubernetes", "--label-keys", "example.com/leaf")
                        .expect(0)
                        .out())
                .contains("node016 example.com/leaf=leaf01 ||")
                .doesNotContain("spine", "topograph");
        assertThat(topology("kueue", "--label-keys", "leaf, spine, core")
                        .expect(0)
                        .out())
                .containsSubsequence("\"spine\"", "\"leaf\"", "hostname")
                .doesNotContain("core", "kubectl");
        for (String keys : List.of("a b", "a,a", "a,", "Example.com/a", "kubernetes.io/hostname")) {
            assertThat(topology("kubernetes", "--label-keys", keys).expect(2).err())
                    .contains("--label-keys");
        }
        assertThat(topology("kueue", "--kueue-name", "storage").out()).contains("name: \"storage\"");
        topology("kueue", "--kueue-name", "a\"b").expect(2);
        assertThat(topology("slurm", "--label-keys", "a").expect(2).err()).contains("does not go with");
    }

    /** Runs the plugin that the configuration names, with this in place of ibscope. */
    private static Outcome plugin(String ibscope, String... arguments) throws IOException {
        JsonNode config = new ObjectMapper()
                .readTree(Outcome.HOME
                        .resolve("share/kubernetes/node-problem-detector.json")
                        .toFile());
        String path = config.at("/rules/0/path").asText().replace("/usr/lib/ibscope", Outcome.HOME.toString());
        return Outcome.run(Map.of("IBSCOPE", ibscope), "sh", "-c", "\"$0\" " + String.join(" ", arguments), path);
    }

    private static Outcome pluginWith(String script) throws IOException {
        Path file = Files.writeString(Outcome.scratchFolder().resolve("ibscope"), script);
        return plugin("sh " + file);
    }

    @Test
    void theDetectorSeesAProblemOnlyForAFault() throws IOException {
        assertThat(plugin(Outcome.IBSCOPE + " --demo", "--expect-speed", "NDR")
                        .expect(1)
                        .out())
                .isEqualTo("IB FAULT: sim0 port 1 runs at HDR, not NDR\n");
        assertThat(pluginWith("echo a warning >&2; echo 'IB OK: fine'")
                        .expect(0)
                        .out())
                .isEqualTo("IB OK: fine\n");
        assertThat(pluginWith("echo 'IB UNKNOWN: silent'; exit 3").expect(2).out())
                .isEqualTo("IB UNKNOWN: silent\n");
        assertThat(pluginWith("echo no Java; echo at all; exit 1").expect(2).out())
                .isEqualTo("IB UNKNOWN: node-check did not run: no Java\n");
    }
}
