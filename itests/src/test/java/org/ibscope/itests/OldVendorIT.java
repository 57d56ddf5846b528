package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each jar was built against the release that its folder names. Compiled again, it would prove nothing. */
class OldVendorIT {
    static final Path VENDOR_JAR = Outcome.ROOT.resolve("itests/released/vendor-1.0.0/vendor-1.0.0.jar");

    @Test
    void aVendorsJarCompiledAgainstTheFirstReleaseRuns(@TempDir Path deploy) throws IOException {
        Files.copy(VENDOR_JAR, deploy.resolve("vendor.jar"));
        Path snapshot = deploy.resolve("snapshot.json");
        assertThat(run(deploy, "old-ports", 1).expect(0).out()).matches("[0-9]+ ports\n");
        assertThat(run(deploy, "query", "OldNodeInfo", 1).expect(0).out()).startsWith("NumPorts:");
        run(deploy, "snapshot", snapshot).expect(0);
        for (Outcome check :
                List.of(run(deploy, "check", "--json"), run(deploy, "check", "--json", "--from", snapshot))) {
            assertThat(check.expect(1).json().findValuesAsText("message")).contains("the local adapter has 1 port");
        }
        run(deploy, "bundles").expect(0);
    }

    @Test
    void theManualsExampleAsReleasedRuns(@TempDir Path deploy) throws IOException {
        Files.copy(
                Outcome.ROOT.resolve("itests/released/vendor-1.1.0/vendor-example.jar"), deploy.resolve("vendor.jar"));
        Path snapshot = deploy.resolve("snapshot.json");
        Path faults = Files.writeString(deploy.resolve("faults"), "chip-heat leaf03 95\n");
        assertThat(run(deploy, "check", "--only", "hot-chip", "--threshold", "chip-celsius=50")
                        .expect(1)
                        .out())
                .contains("spine02: its chip is at 55 °C");
        run(deploy, "snapshot", snapshot).expect(0);
        // The demo's own errors grow meanwhile, so the exit status says nothing about the jar.
        assertThat(run(deploy, "--faults", faults, "diff", snapshot).out())
                .contains("leaf03: example temperature from 55 °C to 95 °C");
    }

    private static Outcome run(Path deploy, Object... words) {
        return Outcome.ibscope(Stream.concat(Stream.of("--demo", "--deploy", deploy), Stream.of(words))
                .toArray());
    }
}
