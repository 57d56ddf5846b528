package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example's check of cables takes part in the commands that were written without it. */
class VendorCheckIT {
    @TempDir
    Path folder;

    @BeforeEach
    void deploy() throws IOException {
        Files.copy(
                DeployIT.EXAMPLE,
                Files.createDirectory(folder.resolve("deploy")).resolve("example.jar"));
    }

    private Outcome with(String faults, String line) throws IOException {
        Path file = Files.writeString(folder.resolve("faults"), faults);
        return Outcome.run(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Stream.concat(
                                Stream.of(
                                        Outcome.IBSCOPE,
                                        "--demo",
                                        "--deploy",
                                        folder.resolve("deploy"),
                                        "--faults",
                                        file),
                                Stream.of(line.split(" ", -1)))
                        .toArray());
    }

    @Test
    void explainRanksItByItsHarm() throws IOException {
        assertThat(with(
                                "loose-plug leaf01 2\nchip-heat leaf01 99\nloose-plug leaf03 2",
                                "explain --nodes node[001-004] --window 0.1 --json")
                        .expect(1)
                        .json()
                        .get("suspects")
                        .valueStream()
                        .map(suspect -> suspect.get("kind").asText()))
                .containsExactly("loose-plug", "hot-chip");
    }

    @Test
    void restoreFailsACableForIt() throws IOException {
        with("", "isolate leaf01 21 --reason test --yes").expect(0);
        assertThat(with("loose-plug leaf01 21", "restore leaf01 21 --soak 0")
                        .expect(1)
                        .out())
                .contains("a plug is not latched");
    }

    @Test
    void itGetsItsDataEvenIfItNamesNoCollector() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("deploy/example.jar"))) {
            Path check = jar.getPath("com/example/ibscope/LoosePlugCheck.class");
            String code = Files.readString(check, StandardCharsets.ISO_8859_1);
            assertThat(code).contains("needs");
            // Under another name, the method overrides nothing.
            Files.writeString(check, code.replace("needs", "other"), StandardCharsets.ISO_8859_1);
        }
        restoreFailsACableForIt();
        assertThat(with("loose-plug leaf01 1", "node-check").expect(1).out()).endsWith(": a plug is not latched\n");
    }

    @Test
    void nodeCheckFailsAHostForItsOwnCableAlone() throws IOException {
        assertThat(with("loose-plug leaf01 1", "node-check").expect(1).out())
                .startsWith("IB FAULT: ")
                .endsWith(": a plug is not latched\n");
        with("loose-plug leaf01 2\nchip-heat leaf01 99", "node-check").expect(0);
    }
}
