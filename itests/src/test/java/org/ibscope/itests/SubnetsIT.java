package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host with two subnets: mgmt01's sim0 reaches the GPUs, and its sim1 the storage. Both use the LIDs from 1 on. */
class SubnetsIT {
    private static final Path FABRIC = Outcome.ROOT.resolve("itests/cases/two-subnets.topo");

    @TempDir
    Path folder;

    private Path faults;

    @BeforeEach
    void slowTheCableOfOss1() throws IOException {
        faults = Files.writeString(folder.resolve("faults"), "rate store01 2 1xSDR\n");
    }

    private Outcome run(Object... words) {
        return InProcess.ibscope(Stream.concat(Stream.of("--sim", FABRIC, "--faults", faults), Stream.of(words))
                .toArray());
    }

    private static String status(JsonNode report, String check) {
        return report.get("checks")
                .valueStream()
                .filter(each -> each.get("id").asText().equals(check))
                .findAny()
                .orElseThrow()
                .get("status")
                .asText();
    }

    @Test
    void checkCoversBothAndSaysWhichIsWhich() {
        JsonNode report = run("check", "--json").expect(1).json();
        assertThat(report.get("subnets").findValuesAsText("name")).containsExactly("sim0", "sim1");
        assertThat(report.get("findings")).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.get("subnet").asText()).isEqualTo("sim1");
            assertThat(finding.get("message").asText()).contains("oss1");
        });
        assertThat(report.at("/fabric/switches").asInt()).isEqualTo(4);
        assertThat(status(report, "duplicate-lid")).isEqualTo("passed");
        assertThat(status(report, "subnet-manager")).isEqualTo("passed");
        assertThat(run("check").out())
                .startsWith("2 warnings in 2 subnets")
                .contains("== Subnet sim1 ==")
                .doesNotContain("did not reach");
        assertThat(run("check", "-C", "sim0").expect(0).out()).contains("did not reach", "-C sim1");
    }

    @Test
    void aHostWhoseAdaptersShareASubnetReadsItOnce() throws IOException {
        Files.writeString(faults, "attach \"gpu001 mlx5_0\" 1\n");
        assertThat(run("check", "--json").expect(0).json().get("subnets")).hasSize(1);
    }

    @Test
    void aPlanIsDividedAmongThemAndWhatIsInNeitherIsMissedOnce() throws IOException {
        Files.writeString(faults, "");
        Path storage = Files.writeString(folder.resolve("storage.csv"), "store01,2,oss1,mlx5_0\n");
        assertThat(status(run("check", "--json", "--plan", storage).expect(0).json(), "cabling"))
                .isEqualTo("passed");
        run("check", "--plan", FABRIC).expect(0);
        run("check", "-C", "sim1", "--plan", FABRIC).expect(0);
        run("check", "-C", "sim0", "--plan", storage).expect(2);
        Path more = Files.writeString(folder.resolve("more.csv"), "store01,2,oss1,mlx5_0\nstore01,9,oss9,mlx5_0\n");
        assertThat(run("check", "--json", "--plan", more).expect(1).findings())
                .filteredOn(finding -> finding.endsWith(":9"))
                .hasSize(1);
    }

    @Test
    void hostsAreLookedForInEachSubnet() throws IOException {
        assertThat(run("check", "--json", "--nodes", "gpu00[1-2]")
                        .expect(0)
                        .json()
                        .get("subnets"))
                .hasSize(1);
        JsonNode found = run("explain", "--json", "--window", 0.1, "--nodes", "gpu00[1-2],oss[1-2]")
                .expect(1)
                .json();
        assertThat(found.at("/suspects/0/subnet").asText()).isEqualTo("sim1");
        assertThat(found.get("hosts")).hasSize(4);
        Files.writeString(faults, "pull oss2 1\n");
        assertThat(run("check", "--json", "--nodes", "gpu001,oss[1-2]")
                        .expect(1)
                        .json()
                        .get("findings"))
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.get("message").asText()).contains("oss2"));
    }

    @Test
    void aHostOfAnotherSubnetIsFoundThereOrTheWayToItIsTold() {
        assertThat(run("counters", "--nodes", "oss[1-2]").expect(0).out()).contains("store01");
        assertThat(run("counters", "--nodes", "mgmt01,oss1").expect(0).out()).contains("store01");
        assertThat(run("counters", "--nodes", "gpu001,oss1").expect(2).err()).contains("-C sim0", "-C sim1");
        assertThat(run("check", "-C", "sim0", "--nodes", "oss1").expect(1).out())
                .contains("oss1: no link in this subnet", "choose it with -C");
        assertThat(run("impact", "leaf11", "store01").expect(2).err()).contains("store01", "in another subnet");
    }

    @Test
    void serveMovesToAnotherPortOfItsSubnet() throws Exception {
        Files.writeString(faults, "attach \"gpu001 mlx5_0\" 1\n");
        Map<String, String> state = Map.of("IBSCOPE_STATE", folder.toString(), "IBSCOPE_SIM", FABRIC.toString());
        try (Background service = new Background(
                state, Outcome.IBSCOPE, "--faults", faults, "serve", "--listen", "127.0.0.1:0", "--interval", 1)) {
            service.await(() -> service.text("api/v1/events"), text -> text.contains("Watching from sim0"));
            Outcome.run(state, Outcome.IBSCOPE, "--faults", faults, "sim", "pull", "leaf11", 1)
                    .expect(0);
            service.await(() -> service.text("api/v1/events"), text -> text.contains("Watching from sim1"));
            assertThat(service.json("api/v1/status").get("subnets")).hasSize(1);
        }
    }

    @Test
    void cablesAndHardwareListBoth() {
        assertThat(run("cables", "--json").expect(0).json().get("ports").findValuesAsText("subnet"))
                .containsOnly("sim0", "sim1");
        assertThat(run("cables", "--worst", 3, "--csv").expect(0).out().lines())
                .hasSize(4)
                .first()
                .asString()
                .endsWith(",subnet");
        assertThat(run("hardware", "mgmt01", "--json").expect(0).json().get("nodes"))
                .hasSize(2);
        assertThat(run("cables", "store01", 2).expect(0).out()).contains("oss1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cables 1",
                "impact 1",
                "isolate 1 2 --reason test --yes",
                "query NodeInfo 1",
                "sample 1 1",
                "isolate mgmt01 1 --dry-run"
            })
    void whatCouldMeanANodeInEitherIsRefused(String line) {
        assertThat(run((Object[]) line.split(" ")).expect(2).err()).contains("subnet", "-C");
    }

    @Test
    void aNameFindsItsSubnetAndTheCompatToolsKeepTheirPort() {
        assertThat(run("query", "NodeDescription", "store01").expect(0).out()).contains("store01");
        assertThat(run("smpquery", "nodedesc", 1).expect(0).out()).contains("spine01");
        assertThat(run("smpquery", "-C", "sim1", "nodedesc", 1).expect(0).out()).contains("store01");
        assertThat(run("impact", "store01", 3).expect(1).out()).contains("oss2");
        assertThat(run(
                                "shell",
                                "-c",
                                "isolate oss2 1 --reason test --yes; smpquery -C sim1 portinfo 1 3; restore oss2 1 --force; smpquery -C sim1 portinfo 1 3")
                        .out())
                .containsSubsequence(
                        "PhysLinkState:...................Disabled", "PhysLinkState:...................LinkUp");
    }

    @Test
    void recordsAreKeptApartAndAKnownSubnetIsMissed() throws Exception {
        Map<String, String> state = Map.of("IBSCOPE_STATE", folder.toString(), "IBSCOPE_SIM", FABRIC.toString());
        Function<String, Outcome> shell = line -> Outcome.run(state, Outcome.IBSCOPE, "shell", "-c", line);
        String isolateTwo = "isolate leaf12 1 --yes --reason a; isolate oss1 1 --yes --reason b; ";
        assertThat(shell.apply(isolateTwo + "restore 3 1 --force").expect(2).err())
                .contains("LID 3", "-C");
        assertThat(shell.apply("restore oss1 1 -C sim0 --forget").expect(2).err())
                .contains("no record", "in the subnet that -C");
        assertThat(shell.apply("isolate --list -C sim1 --json")
                        .json()
                        .get("isolations")
                        .findValuesAsText("subnet"))
                .containsExactly("sim1");
        shell.apply("restore oss1 1 --forget; restore leaf12 1 --forget").expect(0);

        Files.writeString(faults, "pull store01 1\n");
        assertThat(Outcome.run(state, Outcome.IBSCOPE, "--faults", faults, "check")
                        .expect(3)
                        .out())
                .contains("the subnet sim1 could not be read");
        Outcome.run(state, Outcome.IBSCOPE, "--faults", faults, "check", "-C", "sim0")
                .expect(0);
        try (Background service = new Background(
                state, Outcome.IBSCOPE, "--faults", faults, "serve", "--listen", "127.0.0.1:0", "--interval", 1)) {
            service.await(() -> service.text("metrics"), text -> text.contains("ibscope_finding_info{subnet=\"sim1\""));
        }
    }

    @Test
    void oneServiceWatchesBothAndEachKeepsItsOwnState() throws Exception {
        Map<String, String> state = Map.of(
                "IBSCOPE_STATE",
                folder.toString(),
                "IBSCOPE_SOCKET",
                folder.resolve("s").toString(),
                "IBSCOPE_SIM",
                FABRIC.toString());
        Path plan = Files.writeString(folder.resolve("plan.csv"), "store01,2,oss1,mlx5_0\n");
        try (Background service = new Background(
                state, Outcome.IBSCOPE, "serve", "--listen", "127.0.0.1:0", "--interval", 1, "--plan", plan)) {
            service.await(() -> service.text("api/v1/status"), text -> text.contains("No faults found in 2 subnets"));
            Outcome.run(state, Outcome.IBSCOPE, "sim", "flap", "store01", 3, 4).expect(0);
            String metrics = service.await(
                    () -> service.text("metrics"), text -> text.contains("ibscope_finding_info{subnet=\"sim1\""));
            assertThat(metrics.lines().filter(line -> !line.startsWith("#")))
                    .allMatch(line -> line.matches("\\w+\\{subnet=\"sim[01]\".*"));
            assertThat(metrics.lines().filter(line -> line.startsWith("# TYPE")))
                    .doesNotHaveDuplicates();
            assertThat(service.json("api/v1/findings").at("/findings/0/subnet").asText())
                    .isEqualTo("sim1");
            assertThat(service.json("api/v1/findings?subnet=sim0").get("findings"))
                    .isEmpty();
            assertThat(service.send("GET", "api/v1/findings?subnet=none").statusCode())
                    .isEqualTo(404);
            assertThat(Outcome.run(state, Outcome.IBSCOPE, "check", "--json")
                            .expect(1)
                            .findings())
                    .anyMatch(finding -> finding.startsWith("link-flapping"));
            assertThat(service.await(
                            () -> Outcome.run(
                                            state,
                                            Outcome.IBSCOPE,
                                            "explain",
                                            "--nodes",
                                            "gpu001,oss[1-2]",
                                            "--since",
                                            "1m")
                                    .out(),
                            text -> text.contains("store01 port 3")))
                    .contains("== Subnet sim1 ==");
            assertThat(service.stop()).isZero();
        }
        assertThat(Outcome.run(
                                Map.of("IBSCOPE_STATE", folder.toString()),
                                Outcome.IBSCOPE,
                                "--demo",
                                "events",
                                "--json",
                                "--type",
                                "link-flapping")
                        .expect(0)
                        .json()
                        .findValuesAsText("subnet"))
                .containsExactly("sim1");
    }
}
