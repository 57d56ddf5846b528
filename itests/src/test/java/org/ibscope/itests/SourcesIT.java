package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to a fabric other than a scan: the subnet manager's tables, other tools' files, and the service's memory. */
class SourcesIT {
    private static final Path SAVED = Outcome.ROOT.resolve("itests/cases/saved"),
            IBDIAGNET = SAVED.resolve("ibdiagnet2");

    @TempDir
    Path folder;

    /** The SA calls FDR10 QDR, since only a vendor's SMP tells them apart. */
    private static List<String> cables(Outcome csv) {
        return csv.expect(0).out().replace("FDR10", "QDR").lines().sorted().toList();
    }

    @Test
    void theScanTheAdministratorAndOpenSmsListAgree() {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"), "--opensm=-D 0x43")) {
            List<String> scanned = cables(lab.ibscope("topology", "--format", "csv"));
            assertThat(scanned).hasSize(18);
            Path trace = folder.resolve("trace"), dumps = Path.of(Lab.ENVIRONMENT.get("IBLAB"));
            Map<String, String> traced = Map.of("IBLAB_TRACE", trace.toString());
            assertThat(cables(lab.ibscopeWith(traced, "--source", "sa", "topology", "--format", "csv")))
                    .isEqualTo(scanned);
            assertThat(lab.ibscopeWith(traced, "--source", "sa", "check")
                            .expect(1)
                            .out())
                    .contains("subnet manager's view", "direct reading", "link-width");
            assertThat(Lab.statistics(trace).path("smps").asInt()).isZero();
            assertThat(Lab.statistics(trace).path("gmps").asInt()).isPositive();
            assertThat(cables(InProcess.ibscope("topology", "--format", "csv", dumps.resolve("opensm-subnet.lst"))))
                    .isEqualTo(scanned);
            assertThat(InProcess.ibscope(
                                    "routes",
                                    "--from",
                                    dumps.resolve("opensm-subnet.lst"),
                                    "--routes",
                                    dumps.resolve("opensm.fdbs"),
                                    "--static-routing")
                            .expect(0)
                            .out())
                    .contains("90 of 90 pairs");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibdiagnet2/ibdiagnet2.db_csv", "opensm-subnet.lst", "iblinkinfo.txt", "iblinkinfo-l.txt"})
    void eachFileOfOneFabricServesForDiffAndAsAPlan(String name) {
        assertThat(InProcess.ibscope("diff", SAVED.resolve(name), IBDIAGNET)
                        .expect(0)
                        .out())
                .contains("No changes", "old: 2 switches, 2 CAs, 3 cables");
        InProcess.ibscope("--sim", IBDIAGNET, "check", "--only", "cabling", "--plan", SAVED.resolve(name))
                .expect(0);
    }

    @Test
    void iblinkinfosRemarksAndStatesAreJudged() throws IOException {
        String text = Files.readString(SAVED.resolve("iblinkinfo.txt"));
        Path file = Files.writeString(
                folder.resolve("pasted"),
                text.replace("Active", "\033[32mActive\033[0m").replace("   ", "  \u00a0"));
        assertThat(InProcess.ibscope("check", "--json", "--from", file)
                        .expect(1)
                        .findings())
                .containsExactly("link-speed leaf2:1 node2:1", "link-width leaf2:1 node2:1");
        Files.writeString(file, text.replace("Active", "Initialize"));
        assertThat(InProcess.ibscope("check", "--from", file).expect(1).out()).contains("ERROR link-state");
        Files.writeString(
                file, Files.readString(SAVED.resolve("opensm-subnet.lst")).replace("PHY=1x LOG=ACT", "PHY=1x LOG=ARM"));
        assertThat(InProcess.ibscope("check", "--from", file).expect(1).out())
                .contains("node2 mlx5_0 port 1: stuck in Armed");
        Files.writeString(file, text.replaceAll("(?m)^CA.*\n|.*LinkUp.*\n", ""));
        assertThat(InProcess.ibscope("check", "--from", file).expect(3).out())
                .contains("only some of this switch's ports");
    }

    @Test
    void ibdiagnetsFolderGivesCountersAndRoutesToo() {
        Outcome check =
                InProcess.ibscope("check", "--json", "--from", IBDIAGNET).expect(1);
        assertThat(check.findings())
                .containsExactly(
                        "error-counters leaf1:11 leaf2:12", "link-speed leaf2:1 node2:1", "link-width leaf2:1 node2:1");
        assertThat(check.out()).contains("70000");
        assertThat(InProcess.ibscope("routes", "--from", IBDIAGNET).expect(3).out())
                .contains("2 of 2 pairs", "routes adaptively by default");
        InProcess.ibscope("routes", "--from", IBDIAGNET, "--static-routing").expect(0);
    }

    @Test
    void aSimulatedSnapshotKeepsItsRoutesCountersFirmwareAndEnabledRates() {
        Path saved = folder.resolve("saved.json");
        InProcess.ibscope("--demo", "snapshot", "--routes", saved).expect(0);
        String only = "--only=firmware,link-width,link-speed,error-counters";
        assertThat(InProcess.ibscope("--sim", saved, "check", "--json", only).findings())
                .anyMatch(finding -> finding.startsWith("firmware"))
                .anyMatch(finding -> finding.startsWith("error-counters"))
                .isEqualTo(InProcess.ibscope("check", "--json", "--from", saved, only)
                        .findings());
        assertThat(InProcess.ibscope("--sim", saved, "ibswitches").err())
                .containsPattern("does not keep the snapshot's .*cables");
        assertThat(InProcess.ibscope("--sim", saved, "routes", "--links").out())
                .isEqualTo(InProcess.ibscope("routes", "--links", "--from", saved)
                        .expect(0)
                        .out());
    }

    @Test
    void aSimulatedSnapshotFollowsItsSavedRoutesEvenIfTheyAreWrong() throws IOException {
        Path saved = folder.resolve("saved.json");
        InProcess.ibscope("--sim", SAVED.resolve("opensm-subnet.lst"), "snapshot", "--routes", saved)
                .expect(0);
        JsonNode json = new ObjectMapper().readTree(saved.toFile());
        String table =
                json.findValue("unicast").get("0xb8599f0300000010").get("ports").asText();
        byte[] ports = Base64.getDecoder().decode(table);
        ports[0x21] = 2;
        Files.writeString(
                saved,
                Files.readString(saved).replace(table, Base64.getEncoder().encodeToString(ports)));
        assertThat(InProcess.ibscope("--sim", saved, "ibroute", "17").out()).contains("0x0021 002");
        assertThat(InProcess.ibscope("routes", "--from", saved).expect(1).out()).contains("1 of 2 pairs");
        assertThat(InProcess.ibscope("--sim", IBDIAGNET, "ibswitches").expect(0).err())
                .contains("makes its own routes");
    }

    @Test
    void theServicesMemoryIsUsedOnlyIfAskedForAndRecent() throws IOException {
        Path socket = folder.resolve("s");
        try (Background service = new Background(
                Map.of(),
                Outcome.IBSCOPE,
                "--demo",
                "--socket",
                socket,
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                "1")) {
            Function<String, Outcome> run = line -> Outcome.run(
                    Map.of("IBSCOPE_SOCKET", socket.toString()),
                    Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(line.split(" ")))
                            .toArray());
            service.await(service::log, log -> log.contains("started"));
            Outcome live = run.apply("ibswitches").expect(0),
                    recalled = run.apply("--max-age 600 ibswitches").expect(0);
            assertThat(live.err()).isEmpty();

            assertThat(recalled.err()).containsPattern("service's memory.* \\d+ s old");
            assertThat(recalled.out()).isEqualTo(live.out());
            assertThat(run.apply("--max-age 0.001 ibswitches").expect(0).err()).contains("reading the fabric now");
            assertThat(run.apply("--max-age 600 isolate leaf01 25 --reason test --yes")
                            .expect(0)
                            .err())
                    .doesNotContain("memory");
            // Whether or not the service has scanned again by now, the write shows.
            assertThat(run.apply("--max-age 600 topology --json")
                            .expect(0)
                            .json()
                            .get("links"))
                    .hasSize(191);
            assertThat(service.await(
                                    () -> {
                                        run.apply("sim flap leaf03 26").expect(0);
                                        return run.apply("check --json");
                                    },
                                    check -> check.findings().stream()
                                            .anyMatch(finding -> finding.startsWith("link-flapping")))
                            .findings())
                    .anyMatch(finding -> finding.matches("link-flapping.*leaf03.*:26.*"));
        }
    }

    @Test
    void theHostsThatPartitionsHideMakeTheSubnetManagersViewIncomplete() {
        Path cases = Outcome.ROOT.resolve("itests/cases");
        try (Lab lab = new Lab(cases.resolve("plain.topo"), "--opensm=-P " + cases.resolve("hidden.partitions"))) {
            JsonNode view = lab.ibscope("--source", "sa", "topology", "--json")
                    .expect(3)
                    .json();
            int shown = (int)
                    view.findValuesAsText("type").stream().filter("ca"::equals).count();
            assertThat(view.get("complete").asBoolean()).isFalse();
            assertThat(view.at("/unread/0/ports")).hasSize(8 - shown);
        }
    }
}
