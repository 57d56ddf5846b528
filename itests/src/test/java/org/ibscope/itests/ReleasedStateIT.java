package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What release 1.1.0 stored for a small simulated fabric, with a stopped fan, a bad cable and an isolation. */
class ReleasedStateIT {
    private static final Path RELEASED = Outcome.ROOT.resolve("itests/released"),
            FABRIC = Outcome.ROOT.resolve("itests/cases/saved/opensm-subnet.lst");

    @TempDir
    Path state;

    private String run(Object... words) {
        Outcome outcome = Outcome.run(
                        Map.of("IBSCOPE_STATE", state.toString()),
                        Stream.concat(Stream.of(Outcome.IBSCOPE, "--sim", FABRIC), Stream.of(words))
                                .toArray())
                .expect(0);
        assertThat(outcome.err()).isEmpty();
        return outcome.out();
    }

    @Test
    void aSnapshotOpensWithItsRegisters() {
        Outcome outcome = InProcess.ibscope("check", "--json", "--from", RELEASED.resolve("snapshot-1.1.0.json"))
                .expect(1);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.findings())
                .contains("ber leaf1:11 leaf2:12", "fans leaf2:0", "error-counters leaf2:1 node2:1");
        assertThat(outcome.out()).contains("SIM0000100B");
    }

    @Test
    void theStateFolderOpensWhole() throws IOException {
        Outcome.run(Map.of(), "cp", "-r", RELEASED + "/state-1.1.0/.", state).expect(0);
        assertThat(run("isolate", "--list")).contains("leaf2 port 1", "SIM00002001", "flapping");
        assertThat(run("history", "leaf2", 1, "--since", "2026-12-29T00:00Z", "--until", "2026-12-30T00:00Z"))
                .contains("236 in all", "SIM00002001", "was isolated by");
        assertThat(run("events", "--json")).contains("isolated", "link-down");
        Path faults =
                Files.writeString(state.resolve("faults"), "counter node1 1 SymbolErrorCounter=5000\nfan leaf2 1 0\n");
        // It can tell growth only from the counts that it has kept.
        assertThat(Outcome.run(
                                Map.of("IBSCOPE_STATE", state.toString()),
                                Outcome.IBSCOPE,
                                "--sim",
                                FABRIC,
                                "--faults",
                                faults,
                                "node-check")
                        .expect(1)
                        .out())
                .contains("SymbolErrorCounter");
        try (Background service = new Background(
                Map.of("IBSCOPE_STATE", state.toString()),
                Outcome.IBSCOPE,
                "--sim",
                FABRIC,
                "--faults",
                faults,
                "serve",
                "--listen",
                "127.0.0.1:0")) {
            assertThat(service.await(() -> service.text("api/v1/findings"), text -> text.contains("fan 1 has stopped")))
                    .contains("2026-12-29T21:28:03");
        }
    }
}
