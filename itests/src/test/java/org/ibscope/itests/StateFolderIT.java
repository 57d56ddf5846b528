package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wiring of the subnets' stores. Their rules have unit tests. */
class StateFolderIT {
    @TempDir
    Path state;

    private Object[] command(Object... words) {
        return Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(words)).toArray();
    }

    private Outcome ibscope(Object... words) {
        return Outcome.run(Map.of("IBSCOPE_STATE", state.toString()), command(words));
    }

    private Background serve(Object... fabric) throws IOException {
        return new Background(
                Map.of("IBSCOPE_STATE", state.toString()),
                command(Stream.concat(Stream.of(fabric), Stream.of("serve", "--listen", "127.0.0.1:0", "--interval", 1))
                        .toArray()));
    }

    private static Predicate<String> historyIs(int ok) {
        return Pattern.compile("ibscope_storage_ok\\{.*file=\"history.db\".*} " + ok)
                .asPredicate();
    }

    @Test
    void twoSubnetsInTurnKeepTheirOwnAndOnlyOneServiceRuns() throws Exception {
        try (Background demo = serve("--demo")) {
            demo.await(() -> demo.text("metrics"), historyIs(1));
            assertThat(ibscope("--demo", "serve", "--listen", "127.0.0.1:0")
                            .expect(2)
                            .err())
                    .containsPattern("another service is already using .*process \\d+, listening on http");
        }
        Path first = Path.of(ibscope("--demo", "subnets", "--rename", "sim0", "compute", "--json")
                .expect(0)
                .json()
                .findValue("folder")
                .asText());
        try (Background other = serve("--sim", Outcome.ROOT.resolve("itests/cases/saved/opensm-subnet.lst"))) {
            other.await(() -> other.text("metrics"), historyIs(1));
        }
        assertThat(ibscope("--demo", "events", "--type", "started").expect(0).out())
                .containsSubsequence("compute  started", "sim0     started");
        assertThat(ibscope("--demo", "events", "-C", "sim0", "--json")
                        .expect(0)
                        .json()
                        .findValuesAsText("subnet"))
                .containsOnly("sim0");
        assertThat(ibscope("--demo", "events", "--subnet", "compute", "--json")
                        .expect(0)
                        .json()
                        .findValuesAsText("subnet"))
                .containsOnly("compute");
        ibscope("--demo", "events", "--subnet", "none").expect(2);
        assertThat(ibscope("--demo", "history", "leaf05").out()).startsWith("Subnet compute\nleaf05");
        assertThat(ibscope("events").expect(0).out()).isEmpty();
        assertThat(ibscope("history", "leaf05").expect(2).err()).contains("there is no history");

        Files.deleteIfExists(first.resolve("history.db-wal"));
        Files.writeString(first.resolve("history.db"), "damaged ".repeat(1000));
        try (Background demo = serve("--demo")) {
            assertThat(demo.await(() -> demo.text("metrics"), historyIs(0)))
                    .containsPattern("ibscope_finding_info.*check=\"storage\".*history.db");
        }
    }

    @Test
    void anIncompleteScanGoesBesideACompleteSnapshot() throws IOException {
        Path good = state.resolve("good.json"), faults = Files.writeString(state.resolve("faults"), "dead leaf01\n");
        ibscope("--demo", "snapshot", good).expect(0);
        byte[] complete = Files.readAllBytes(good);
        assertThat(ibscope("--demo", "--faults", faults, "snapshot", good)
                        .expect(3)
                        .err())
                .contains("good.incomplete.json");
        assertThat(good).hasBinaryContent(complete);
        assertThat(state.resolve("good.incomplete.json")).isNotEmptyFile();
    }

    @Test
    void restoreForceEnablesThePortThoughNothingCanBeLogged() throws IOException {
        Path socket = state.resolve("s"), log = state.resolve("simulated/writes.log");
        try (Background demo = serve("--demo", "--socket", socket)) {
            ibscope("--socket", socket, "isolate", "leaf01", 30, "--reason", "test", "--yes")
                    .expect(0);
            Files.delete(log);
            Files.createSymbolicLink(log, Path.of("/dev/full"));
            assertThat(ibscope("--socket", socket, "restore", "leaf01", 30, "--force")
                            .expect(0)
                            .err())
                    .contains("PortInfo");
            demo.await(() -> demo.text("api/v1/events"), text -> text.matches("(?s).*\"isolated\".*\"restored\".*"));
        }
    }
}
