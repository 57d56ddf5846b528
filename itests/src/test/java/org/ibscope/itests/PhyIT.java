package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The physical layer on the simulator: the checks, the commands, snapshots, labels and serve. */
class PhyIT {
    private static final String PHY = "ber,optics,temperature,fans,power-supply,pcie";

    @TempDir
    Path folder;

    private Path faults(String... lines) throws IOException {
        return Files.write(Files.createTempFile(folder, "faults", ""), List.of(lines));
    }

    /** Two Quantum-2 switches, or with 144 ports Quantum-3, whose ports 34 and 3 are joined. */
    private Path twinCages(int ports, String rate) throws IOException {
        return Files.writeString(
                folder.resolve(ports + rate + ".topo"), """
      vendid=0x2c9
      devid=%1$s
      Switch %2$d "S-0000000000000a00" # "leaf" enhanced port 0 lid 1 lmc 0
      [1] "H-0000000000000c00"[1](c01) # "gpu1 mlx5_0" lid 3 4xNDR
      [34] "S-0000000000000b00"[3] # "spine" lid 2 %3$s

      vendid=0x2c9
      devid=%1$s
      Switch %2$d "S-0000000000000b00" # "spine" enhanced port 0 lid 2 lmc 0
      [3] "S-0000000000000a00"[34] # "leaf" lid 1 %3$s

      vendid=0x2c9
      devid=0x1021
      Ca 1 "H-0000000000000c00" # "gpu1 mlx5_0"
      [1](c01) "S-0000000000000a00"[1] # lid 3 lmc 0 "leaf" lid 1 4xNDR
      """.formatted(ports > 129 ? "0xd2f4" : "0xd2f2", ports, rate));
    }

    @Test
    void theDemoHasACableThatOnlyItsBerShowsADimLaneAndAFailedFan() {
        assertThat(InProcess.ibscope("--demo", "check", "--only", PHY, "--json")
                        .expect(1)
                        .findings())
                .containsExactly("ber spine01:12 leaf03:24", "fans spine04:0", "optics leaf04:3 node051:1");
        assertThat(InProcess.ibscope("--demo", "check", "--only", "ber", "--threshold", "effective-ber=1e-10")
                        .expect(0)
                        .out())
                .contains("passed   ber");
        assertThat(InProcess.ibscope("--demo", "cables", "--worst", 1)
                        .expect(0)
                        .out()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .startsWith("leaf03 port 24");
    }

    @Test
    void aDeadLaserStandsForAllThatItCauses() throws IOException {
        Outcome outcome = InProcess.ibscope(
                        "--demo",
                        "--faults",
                        faults(
                                "light spine02 7 3 tx -40",
                                "ber leaf02 27 symbol 1e-12",
                                "counter leaf02 27 SymbolErrorCounter=5000"),
                        "check",
                        "--json")
                .expect(1);
        assertThat(outcome.findings().stream().filter(finding -> finding.contains("leaf02:27")))
                .containsExactly("optics spine02:7 leaf02:27");
        JsonNode finding = outcome.json().at("/findings/0");
        assertThat(finding.get("message").asText())
                .contains("explains ber", "explains link-width", "error-counters")
                .containsOnlyOnce("SIM-AOC-10M");
        assertThat(finding.get("advice").asText())
                .startsWith("The laser in spine02 port 7 is failing")
                .doesNotContain("dirty");
    }

    @Test
    void aSplitterCablesUnusedLanesAreNoFault() throws IOException {
        InProcess.ibscope(
                        "--sim",
                        twinCages(64, "2xNDR"),
                        "--faults",
                        faults("light leaf 34 2 tx -40", "light leaf 34 3 tx -40"),
                        "check",
                        "--only",
                        "optics")
                .expect(0);
    }

    @Test
    void devicesGiveAFindingForEachPartAndLikeSlotsOneNote() throws IOException {
        Outcome outcome = InProcess.ibscope(
                        "--demo",
                        "--faults",
                        faults(
                                "fan spine04 5 1200",
                                "heat leaf01 96",
                                "heat leaf02 94",
                                "power-supply leaf03 2 absent",
                                "power-supply leaf04 1 absent",
                                "power-supply leaf04 2 absent",
                                "pcie node007 3 16"),
                        "check",
                        "--only",
                        "temperature,fans,power-supply,pcie",
                        "--json")
                .expect(1);
        assertThat(outcome.findings())
                .containsExactlyInAnyOrder(
                        "fans spine04:0",
                        "fans spine04:0",
                        "temperature leaf01:0",
                        "power-supply leaf03:0",
                        "pcie node007:0");
        assertThat(InProcess.ibscope("--demo", "--faults", faults("pcie all 4 8"), "check", "--only", "pcie", "--json")
                        .expect(0)
                        .findings())
                .hasSize(1);
    }

    @Test
    void aSilentDeviceIsAGapAndOneThatRefusesPortNumbersIsAskedByItsOwn() throws IOException {
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--timeout",
                                10,
                                "--faults",
                                faults("registers leaf01 silent"),
                                "cables",
                                "--json")
                        .expect(3)
                        .json()
                        .get("unread")
                        .findValuesAsText("description"))
                .containsExactly("leaf01");
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--faults",
                                faults("registers leaf04 local-ports"),
                                "check",
                                "--only",
                                "optics",
                                "--json")
                        .expect(1)
                        .findings())
                .containsExactly("optics leaf04:3 node051:1");
    }

    @Test
    void aSnapshotKeepsItAllAndDiffNamesAReplacedCable() throws IOException {
        Path file = folder.resolve("before.json");
        InProcess.ibscope("--demo", "snapshot", "--window", "0.3", file).expect(0);
        assertThat(InProcess.ibscope("check", "--from", file, "--only", PHY, "--json")
                        .expect(1)
                        .findings())
                .hasSize(3);
        for (String[] command : List.of(new String[] {"hardware", "--csv"}, new String[] {"cables", "leaf04"})) {
            assertThat(InProcess.ibscope(command[0], command[1], "--from", file)
                            .expect(0)
                            .out())
                    .isEqualTo(
                            InProcess.ibscope("--demo", command[0], command[1]).out());
        }
        assertThat(InProcess.ibscope("--demo", "--faults", faults("module leaf01 2 NEW123"), "diff", file)
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("changed")))
                .hasSize(1)
                .allMatch(line -> line.contains("cable replaced") && line.endsWith("to NEW123"));
    }

    @Test
    void aPortThatIsDownGivesItsReason() throws IOException {
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--faults",
                                faults("module leaf01 40 SPARE", "down-reason leaf01 40 1030"),
                                "cables",
                                "leaf01",
                                40)
                        .expect(0)
                        .out())
                .contains("SPARE", "the module has shut down from heat (code 1030)", "a command took it down");
    }

    @Test
    void aTopologyFileGetsLabelsFromTheModel() throws IOException {
        Path file = twinCages(64, "4xNDR");
        assertThat(InProcess.ibscope("check", "--from", file, "--expect-speed", "XDR")
                        .expect(1)
                        .out())
                .contains("port 34 (cage 17/2");
        assertThat(InProcess.ibscope("cables", "leaf", "sw17p2", "--from", file, "--json")
                        .expect(0)
                        .json()
                        .findValuesAsText("label"))
                .containsExactly("17/2", "2/1");
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 144})
    void aPlanMayUseLabelsFromTheModelOrFromTheSwitch(int ports) throws IOException {
        Path fabric = twinCages(ports, "4xNDR");
        Path plan = folder.resolve("plan.csv");
        for (String label : List.of("1/17/2", "17/2", "SW17P2")) {
            Files.writeString(plan, "leaf," + label + ",spine,2/1\nleaf,sw1p1,gpu1,1\n");
            InProcess.ibscope("--sim", fabric, "check", "--plan", plan, "--only", "cabling,optics")
                    .expect(0);
        }
        Files.writeString(plan, "leaf,17/1,spine,2/1\nleaf,sw1p1,gpu1,1\n");
        assertThat(InProcess.ibscope("--sim", fabric, "check", "--plan", plan, "--only", "cabling,optics")
                        .expect(1)
                        .out())
                .contains("move from port 34 to 33", "port 33 (cage 17/1");
    }

    @Test
    void aLabelThatIsNoneOrBecameADateIsRefused() throws IOException {
        Map.of("33/1", "has no port with the label '33/1'", "17-Feb", "took for a date", "1/17/2002", "took for a date")
                .forEach((label, message) -> {
                    try {
                        Path plan = Files.writeString(
                                folder.resolve("plan.csv"), "leaf,1,gpu1,1\nleaf," + label + ",spine,3\n");
                        assertThat(InProcess.ibscope("check", "--from", twinCages(64, "4xNDR"), "--plan", plan)
                                        .expect(2)
                                        .err())
                                .contains("line 2", message);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    @Test
    void serveJudgesGrowthAndLeavesTheLanesOut() throws Exception {
        try (Background service = new Background(
                Map.of(),
                Outcome.IBSCOPE,
                "--demo",
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--slow-interval",
                2)) {
            service.await(
                    () -> service.text("api/v1/findings"),
                    text -> text.contains("an effective BER of") && text.contains("in the last"));
            assertThat(service.text("metrics"))
                    .contains(
                            "ibscope_effective_ber{",
                            "ibscope_lowest_rx_power_dbm{",
                            "ibscope_fan_ok{",
                            "ibscope_cable_serial_info{")
                    .doesNotContain("lane=");
            // This service has no socket, and keeps a history all the same.
            service.await(
                    () -> service.text("api/v1/history/leaf03/24"), text -> text.contains("effective_ber_recent"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "light leaf 34 0 rx -10; light leaf 34 1 rx -10; light leaf 34 2 rx -10",
                "light leaf 34 0 rx -13; light leaf 34 1 rx -13; light leaf 34 2 rx -13; light leaf 34 3 rx -13",
                "rate leaf 34 2xNDR; light leaf 34 2 rx -40; light leaf 34 3 rx -40",
                "module leaf 35 TWIN; module leaf 36 TWIN; module-heat leaf 35 85; module-heat leaf 36 85",
                "module leaf 9 ONE; module spine 9 ONE; down-reason leaf 9 15; down-reason spine 9 15"
            })
    void eachOfTheseIsOneFinding(String lines) throws IOException {
        assertThat(InProcess.ibscope(
                                "--sim",
                                twinCages(64, "4xNDR"),
                                "--faults",
                                faults(lines.split("; ")),
                                "check",
                                "--only",
                                "optics,link-width",
                                "--json")
                        .expect(1)
                        .findings())
                .singleElement()
                .asString()
                .startsWith("optics");
    }

    @Test
    void aWindowThatIsTooShortSaysHowLongItMustBe() throws IOException {
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--faults",
                                faults("ber leaf01 5 symbol 1e-14"),
                                "check",
                                "--only",
                                "ber",
                                "--window",
                                "0.01")
                        .expect(1)
                        .out())
                .contains("leaf01 port 5 has a symbol BER of 1e-14", "too short to show", "--window 3000");
    }

    @Test
    void aDeviceWithoutRegistersIsNamedAndAnEntryThatIsGoneIsUnproven() throws IOException {
        Path file = folder.resolve("saved.json");
        InProcess.ibscope("--demo", "snapshot", file).expect(0);
        assertThat(InProcess.ibscope("check", "--from", file, "--only", "temperature")
                        .expect(0)
                        .out())
                .contains("not judged by temperature: leaf06");

        Files.writeString(
                file,
                SnapshotFormatIT.withoutTables(file)
                        .replaceFirst("\"MTMP=[^\"]*\",", "")
                        .replaceFirst("\"PPCNT.0x16=[^\"]*\",", ""));
        assertThat(InProcess.ibscope("check", "--from", file, "--only", "temperature")
                        .expect(3)
                        .out())
                .contains("unproven temperature");
        for (String command : List.of("hardware", "cables")) {
            assertThat(InProcess.ibscope(command, "--from", file).expect(3).err())
                    .contains("some registers were not read");
        }
    }

    @Test
    void countersThatWereJustClearedProveNothingYet() throws IOException {
        assertThat(InProcess.ibscope(
                                "--sim",
                                twinCages(64, "4xNDR"),
                                "--faults",
                                faults("ber-counters leaf 34 cleared"),
                                "check",
                                "--only",
                                "ber")
                        .expect(3)
                        .out())
                .contains("too few bits", "1500 s more");
    }
}
