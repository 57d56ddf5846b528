package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small fabrics after what GPU clusters have today, each with its right verdict. */
class CasesIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    @TempDir
    Path folder;

    private static Outcome simulated(String file, String script) {
        return InProcess.ibscope("--sim", CASES.resolve(file), "--timeout", 200, "shell", "-c", script);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ibdiagnet-labels.topo   | 0 | No faults found in 2 switches, 1 CA, 2 cables",
                "ibdiagnet-director.topo | 0 | No faults found in 2 switches, 2 CAs, 3 cables",
                "adapter-down.topo       | 1 | WARNING missing-adapter: gpu3 lacks mlx5_5, which belongs on leaf6 port 3",
                "io-leaves.topo          | 0 | rails, uplinks",
                "split-ports.topo        | 0 | link-width",
                "leaf-without-hosts.topo | 1 | WARNING uplinks: leaf5: 1 of 4 uplinks is missing: port 34, which belongs on spine4 port 5",
                "xdr-planes.topo         | 0 | No faults found in 3 switches, 4 CAs, 8 cables"
            })
    void aSavedFabricGetsItsVerdict(String file, int findings, String text) {
        String report = InProcess.ibscope("check", "--from", CASES.resolve(file))
                .expect(findings)
                .out();
        assertThat(report.replaceAll("(?m)^skipped.*", "")).contains(text);
        assertThat(report.lines().filter(line -> line.matches("(ERROR|WARNING|INFO) .*")))
                .hasSize(findings);
    }

    @Test
    void aChipOfADirectorKeepsItsOwnGuid() {
        assertThat(InProcess.ibscope("ibswitches", CASES.resolve("ibdiagnet-one-chip.topo"))
                        .expect(0)
                        .out())
                .contains("0x0002c90300100010");
    }

    @Test
    void aFabricThatIsSlowEverywhereIsOneFinding() {
        assertThat(InProcess.ibscope(
                                "check", "--json", "--expect-speed", "HDR", "--from", CASES.resolve("all-slow.topo"))
                        .expect(1)
                        .findings())
                .singleElement()
                .asString()
                .startsWith("link-speed");
    }

    @Test
    void eachFormOfPlanHasItsCableAndAnAdapterGoesByEitherName() throws IOException {
        Path otherName = Files.writeString(folder.resolve("plan.csv"), "n1,HCA-1,leaf1,1\n");
        String script = Stream.concat(
                        Stream.of("plan-fields-heading.csv", "plan-ib-port.csv", "plan-one-cell.csv")
                                .map(CASES::resolve),
                        Stream.of(otherName))
                .map(plan -> "check --from '" + CASES.resolve("plain.topo") + "' --plan '" + plan + "'")
                .collect(Collectors.joining("; "));
        assertThat(simulated("plain.topo", script).expect(0).out().lines().filter(line -> line.startsWith("INFO")))
                .hasSize(4)
                .allMatch(line -> line.contains("1 cable as planned"));
    }

    @Test
    void switchesWithOneNameAreToldApart() {
        assertThat(simulated("unnamed-switches.topo", "routes")
                        .expect(0)
                        .out()
                        .lines()
                        .filter(line -> line.contains(" -> ")))
                .hasSize(4)
                .doesNotHaveDuplicates()
                .allMatch(line -> line.contains("(0x0002c903"));
    }

    @Test
    void growingConstraintErrorsAreDroppedPackets() {
        assertThat(simulated(
                                "plain.topo",
                                "sim counter leaf1 3 PortRcvConstraintErrors=0+500/s; check --json --window 1")
                        .expect(1)
                        .findings())
                .containsExactly("dropped-packets leaf1:3");
    }

    @Test
    void aSmallMtuIsAFindingAndADisabledPortOnlyANote() {
        assertThat(simulated(
                                "plain.topo",
                                "ibportstate -D 0,1 1 mtu 1; ibportstate -D 0 1 mtu 1; ibportstate -D 0,1 32 disable; check --plan '"
                                        + CASES.resolve("plain.topo") + "'")
                        .expect(1)
                        .out()
                        .lines()
                        .filter(line -> line.matches("(ERROR|WARNING|INFO) .*")))
                .containsExactly(
                        "WARNING link-config: leaf1 port 1 <-> n1 mlx5_0 port 1: MTU 256, where 10 other cables have 4096",
                        "WARNING multicast: n1 mlx5_0 port 1: cannot join the IPoIB broadcast group of partition 0x7fff, which needs 10 Gb/s and MTU 2048; the link has MTU 256",
                        "INFO port-disabled: leaf1 port 32 is disabled. It leads to spine2 port 1");
    }

    @Test
    void xdrPlanesAreOneCableAndChipsOneSwitch() throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.csv"), "leaf1,1,gpu1,mlx5_0\nleaf1,73,spine1,1\n");
        assertThat(simulated(
                                "xdr-planes.topo",
                                "check --expect-width 4x --plan '" + plan
                                        + "'; topology --format slurm; ibidsverify; ibqueryerrors")
                        .expect(0)
                        .out())
                .contains(
                        "2 cables as planned",
                        "\nSwitchName=leaf1 Nodes=gpu[1-2]\nSwitchName=leaf2 Nodes=gpu[3-4]\nSwitchName=spine1 Switches=leaf[1-2]\n");
        Path tables = folder.resolve("planes.fts");
        assertThat(simulated(
                                "xdr-planes.topo",
                                "routes; dump_fts > '" + tables + "'; sim pull gpu2 1; routes --routes '" + tables
                                        + "'")
                        .out())
                .contains("48 of 48 pairs", "No routing fault", "leaf1:Q3400_RA/U1 port 2: a dead port");
        String out = simulated(
                        "xdr-planes.topo",
                        "sim pull gpu2 3; sim counter gpu4 2 SymbolErrorCounter=5; sim counter gpu4 3 SymbolErrorCounter=7; check; counters")
                .expect(1)
                .out();
        assertThat(out)
                .startsWith("2 warnings")
                .contains("runs on 3 of 4 planes", "1 other plane has this finding too");
        assertThat(out.lines().filter(line -> line.startsWith("gpu4")))
                .singleElement()
                .asString()
                .matches(".* 4xXDR .* 12 +0");
    }

    @Test
    void theMetricsHaveEachXdrDeviceOnce() throws Exception {
        try (Background service = new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Outcome.IBSCOPE,
                "--sim",
                CASES.resolve("xdr-planes.topo").toString(),
                "serve",
                "--listen",
                "127.0.0.1:0")) {
            service.await(
                    () -> service.json("api/v1/status"),
                    status -> status.path("sweeps").asInt() > 0);
            List<String> lines = service.text("metrics").lines().toList();
            assertThat(lines)
                    .filteredOn(line -> line.startsWith("infiniband_switch_info"))
                    .hasSize(3);
            assertThat(lines)
                    .filteredOn(line -> line.startsWith("infiniband_hca_info"))
                    .hasSize(4);
            assertThat(lines)
                    .filteredOn(line -> line.startsWith("infiniband_hca_port_symbol_error_total"))
                    .hasSize(16)
                    .allMatch(line -> line.contains("plane="));
            assertThat(lines)
                    .filteredOn(line -> line.startsWith("infiniband_hca_rate_bytes_per_second"))
                    .hasSize(4)
                    .allMatch(line -> line.endsWith(" 1.0E11"));
        }
    }

    @Test
    void anAggregationNodeWithoutCountersLeavesTheRunComplete() {
        assertThat(simulated("sharp.topo", "sim redirect 0x0c42a10300000090 forever; check")
                        .expect(0)
                        .out())
                .startsWith("No faults found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-R updn -a ", "-R minhop"})
    void aggregationNodesAreNoPartOfTheRouting(String engine) {
        try (Lab lab = new Lab(
                CASES.resolve("sharp.topo"),
                "--opensm=" + engine + (engine.contains("updn") ? CASES.resolve("sharp.roots") : ""))) {
            Outcome outcome = lab.ibscope("check", "--routes", "--json").expect(0);
            assertThat(outcome.findings()).isEmpty();
            assertThat(outcome.json().get("notes").toString()).doesNotContain("Adaptive routing");
            assertThat(outcome.json().at("/localPort/port").asInt()).isEqualTo(1);
        }
    }

    @Test
    void aRealNdrFabricRoutesCleanUnderUpDown() throws IOException {
        Path topology = Lab.realFabric("topograph-ndr.topo");
        Path roots = Files.write(
                folder.resolve("roots"),
                Pattern.compile("(?m)^Switch.*\"S-(\\w+)\".*SPINE")
                        .matcher(Files.readString(topology))
                        .results()
                        .map(spine -> "0x" + spine.group(1))
                        .toList());
        try (Lab lab = new Lab(topology, "--opensm=-R updn -a " + roots)) {
            assertThat(lab.ibscope("routes").expect(0).out())
                    .contains("293,222 of 293,222 pairs", "No routing fault and no credit loop");
        }
    }

    @Test
    void aLimitedMemberIsToldWhereToRunInstead() {
        assertThat(InProcess.ibscope(
                                "--sim",
                                CASES.resolve("plain.topo"),
                                "--timeout",
                                20,
                                "shell",
                                "-c",
                                "sim pkey all limited 2; check")
                        .expect(3)
                        .out())
                .contains("sim0 port 1 is a limited member", "Advice: Run ibscope on the subnet manager's host")
                .doesNotContain("Fix any unreachable switch");
    }

    @Test
    void aPortInInitializeIsNamedThoughTheFileHasNoCableThere() {
        assertThat(InProcess.ibscope("check", "--json", "--from", CASES.resolve("init-no-cable.db_csv"))
                        .expect(3)
                        .findings())
                .contains("link-state leaf1:2");
    }

    @Test
    void twoHostsBackToBackAtTheLowestRateAreOneWarning() {
        assertThat(InProcess.ibscope("check", "--from", CASES.resolve("back-to-back.topo"))
                        .expect(1)
                        .out())
                .startsWith("1 warning")
                .contains("runs at 1xSDR");
    }

    @Test
    void aFabricWhoseEndsAndCablesCouldAllDoMoreIsOneWarningUntilItsSpeedIsExpected() throws IOException {
        Path plain = CASES.resolve("plain.topo");
        List<String> slowed = new ArrayList<>();
        InProcess.ibscope("topology", "--json", plain)
                .json()
                .get("links")
                .forEach(link ->
                        slowed.add("rate " + link.at("/a/guid").asText() + " " + link.at("/a/port") + " 4xEDR"));
        Path faults = Files.write(folder.resolve("faults"), slowed);
        assertThat(InProcess.ibscope("--sim", plain, "--faults", faults, "check")
                        .expect(1)
                        .out())
                .startsWith("1 warning")
                .contains("12 cables run at EDR, though both ends and the cables can do more");
        InProcess.ibscope("--sim", plain, "--faults", faults, "check", "--expect-speed", "EDR")
                .expect(0);
    }

    @Test
    void aHealthyFabricPassesEachCheckOnEvidenceInAFewLines() {
        Path plain = CASES.resolve("plain.topo");
        assertThat(InProcess.ibscope("--sim", plain, "check", "--json", "--window", 0.1)
                        .expect(0)
                        .json()
                        .get("checks"))
                .allSatisfy(check -> assertThat(check.at("/coverage/judged").asInt() > 0)
                        .as("%s", check)
                        .isEqualTo(check.get("status").asText().equals("passed")))
                .filteredOn(check -> check.get("status").asText().equals("passed"))
                .as("those that only rely on the default coverage")
                .noneMatch(check -> check.at("/coverage/unit").asText().equals("subnets"));
        assertThat(InProcess.ibscope("--sim", plain, "check").expect(0).out().lines())
                .hasSizeLessThan(16);
    }
}
