package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One command starts only the bundles that it needs, which the launcher derives from what they declare. */
class BundleNeedsIT {
    @TempDir
    Path deploy;

    private List<String> started(String command) {
        String log = Outcome.run(
                        Map.of("IBSCOPE_LOG", "debug"),
                        Outcome.IBSCOPE,
                        "--demo",
                        "--deploy",
                        deploy,
                        command,
                        "--version")
                .expect(0)
                .err();
        return List.of(
                log.replaceFirst("(?s).*ibscope: started ([^\n]*).*", "$1").split(" "));
    }

    @Test
    void aScanStartsItsProbesButNoChecks() {
        assertThat(started("ibnetdiscover"))
                .contains("discovery", "vendor-mellanox", "sa-query", "transport-sim")
                .doesNotContain("health", "routing", "transport-umad", "shell", "package");
    }

    @Test
    void aVendorsJarKeepsTheQuickStart() throws IOException {
        Files.copy(DeployIT.EXAMPLE, deploy.resolve("example.jar"));
        assertThat(started("check"))
                .contains("health", "routing", "vendor-example")
                .doesNotContain("monitor", "port-tools");
        assertThat(started("smpquery")).doesNotContain("health", "routing");
    }

    @Test
    void aCheckFindsTheSameAsWithEveryBundleRunning() {
        assertThat(Outcome.ibscope("--demo", "check", "--json")
                        .json()
                        .get("checks")
                        .findValuesAsText("id"))
                .isNotEmpty()
                .isEqualTo(Outcome.ibscope("--demo", "shell", "-c", "check --json")
                        .json()
                        .get("checks")
                        .findValuesAsText("id"));
    }

    @Test
    void eachManifestNamesItsCommandsAsCapabilities() throws IOException {
        for (JsonNode bundle :
                Outcome.ibscope("--demo", "bundles", "--json").expect(0).json().get("bundles")) {
            String file = bundle.get("name").asText() + ".jar";
            try (Stream<Path> files = Files.walk(Outcome.HOME.resolve("bundles"));
                    JarFile jar = new JarFile(files.filter(each -> each.endsWith(file))
                            .findFirst()
                            .orElseThrow()
                            .toFile())) {
                String provided =
                        String.valueOf(jar.getManifest().getMainAttributes().getValue("Provide-Capability"));
                assertThat(Pattern.compile("ibscope\\.command=\"?([\\w-]+)")
                                .matcher(provided)
                                .results()
                                .map(match -> match.group(1)))
                        .containsExactlyInAnyOrderElementsOf(bundle.get("commands")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList());
            }
        }
    }
}
