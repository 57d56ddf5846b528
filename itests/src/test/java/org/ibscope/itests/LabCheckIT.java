package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The main job through libibumad, against ibsim and OpenSM. */
class LabCheckIT {
    /** In a fat tree of 24 hosts on 8-port switches. */
    private static final String LEAF0 = "\"S-b8599f0300000050\"", NODE1 = "\"H-0c42a10300000070\"";

    @TempDir
    Path folder;

    @Test
    void aHealthyFabricIsSilentAndIsReadWithinTheWindowsWithoutAWrite() throws IOException {
        Path trace = folder.resolve("trace");
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8))) {
            lab.script("ibadaptive", "fit");
            Outcome outcome = lab.ibscopeWith(
                            Map.of("IBLAB_TRACE", trace.toString(), "IBLAB_LATENCY_US", "200"),
                            "check",
                            "--routes",
                            "--json")
                    .expect(0);
            assertThat(outcome.findings()).isEmpty();
            assertThat(outcome.json()
                            .get("checks")
                            .valueStream()
                            .filter(check -> !check.get("status").asText().equals("passed"))
                            .map(check -> check.get("id").asText()))
                    .isSubsetOf(
                            "firmware",
                            "cabling",
                            "rails",
                            "missing-adapter",
                            "dropped-packets",
                            "ber",
                            "optics",
                            "temperature",
                            "fans",
                            "power-supply",
                            "pcie",
                            "lossy-link",
                            "storage",
                            "link-lost",
                            "link-flapping");
            assertThat(outcome.err()).isEmpty();
        }
        JsonNode statistics = Lab.statistics(trace);
        assertThat(statistics.get("sets").asInt()).isZero();
        assertThat(statistics.get("peak_smps").asInt()).isLessThanOrEqualTo(8);
        assertThat(statistics.get("peak_smps_per_node").asInt()).isLessThanOrEqualTo(2);
        assertThat(statistics.get("peak_gmps_per_node").asInt()).isLessThanOrEqualTo(2);
        assertThat(Files.readAllLines(trace).stream()
                        .map(line -> line.split(" "))
                        .filter(words -> words[1].equals("send") && words[3].equals("81"))
                        // ARInfo is read for the state, and again for the size of the tables, which may have changed
                        // since.
                        .filter(words -> !words[5].equals("ff20"))
                        .map(words -> List.of(words).subList(5, 8)))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void namesTheCableWithErrorsAndThePortOfADeadHost() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8))) {
            lab.console("PerformanceSet " + LEAF0 + "[3] PortCounters.SymbolErrorCounter=9");
            assertThat(lab.ibscope("check", "--json").expect(1).findings())
                    .containsExactly("error-counters leaf0000:3 node00002:1");
            lab.console("Error " + NODE1 + " 100");
            assertThat(lab.ibscope("--timeout", 20, "check", "--json").expect(3).findings())
                    .containsExactly("unreachable leaf0000:2", "error-counters leaf0000:3 node00002:1");
            assertThat(lab.ibscope("ibhosts", "-t", 20).expect(0).err()).contains("leaf0000 port 2");
        }
    }

    /** Each is one cause, and so one finding. The spines are 0x10 to 0x40, and leaf0001 is 0xa0. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Error \"S-b8599f0300000020\" 100 | unreachable leaf0000:6 leaf0001:6 leaf0002:6 leaf0003:6 leaf0004:6 leaf0005:6",
                "Error \"S-b8599f03000000a0\" 100 | unreachable spine00-00:2 spine00-01:2 spine00-02:2 spine00-03:2",
                "Guid \"H-0c42a10300000060\" 0x0c42a103000000b0 | duplicate-guid leaf0000:1 leaf0001:1",
                "Guid \"S-b8599f03000000a0\" 0xb8599f03000000f0 | duplicate-guid spine00-00:2 spine00-00:3 spine00-01:2 spine00-01:3 spine00-02:2 spine00-02:3 spine00-03:2 spine00-03:3",
                "Baselid \"H-0c42a10300000070\"[1] 1 | duplicate-lid node00001:1 node00000:1"
            })
    void eachFaultIsOneFindingAtItsPortsAndNothingIsWritten(String fault, String finding) throws IOException {
        Path trace = folder.resolve("trace");
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8))) {
            lab.console(fault);
            assertThat(lab.ibscopeWith(Map.of("IBLAB_TRACE", trace.toString()), "--timeout", 20, "check", "--json")
                            .expect(3)
                            .findings())
                    .containsExactly(finding);
        }
        assertThat(Lab.statistics(trace).get("sets").asInt()).isZero();
    }

    @Test
    void aLinkThatComesBackAfterTheSubnetManagerHasDiedIsStuck() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8))) {
            lab.stopOpenSm();
            lab.console("Unlink " + LEAF0 + "[3]");
            lab.console("ReLink " + LEAF0 + "[3]");
            assertThat(lab.ibscope("--timeout", 20, "check", "--json").expect(3).findings())
                    .satisfiesExactly(
                            first -> assertThat(first).startsWith("subnet-manager"),
                            second -> assertThat(second).isEqualTo("link-state leaf0000:3 node00002:1"));
        }
    }

    @Test
    void underLossItFindsTheWholeFabricOrSaysThatItDidNot() throws IOException {
        Path tree = Lab.fatTree(folder, 64, 16);
        List<String> switches = Files.readAllLines(tree).stream()
                .filter(line -> line.startsWith("Switch"))
                .map(line -> line.split("\\s+", -1)[2])
                .toList();
        try (Lab lab = new Lab(tree)) {
            for (int percent : List.of(5, 20)) {
                switches.forEach(name -> lab.console("Error " + name + " " + percent));
                Outcome outcome = lab.ibscope("--timeout", 20, "check", "--json");
                if (percent == 5 || outcome.status() != 3) {
                    assertThat(outcome.expect(1).json().at("/fabric/cables").asInt())
                            .isEqualTo(128);
                }
                // ibsim counts each packet that it drops as a receive error.
                assertThat(outcome.findings()).allMatch(finding -> finding.matches("(unreachable|error-counters).*"));
            }
        }
    }

    @Test
    void findsTheNarrowAndSlowCablesAmongTheirPeers() {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            assertThat(lab.ibscope("check", "--json").expect(1).findings())
                    .contains(
                            "link-width MF0;leaf0:MSB7800/U1:4 node03:1", "link-speed MF0;leaf0:MSB7800/U1:4 node03:1");
            assertThat(lab.ibscope("iblinkinfo", "-G", "0x0c42a10300000061")
                            .expect(0)
                            .out())
                    .contains("4    2[  ] \"leaf1\"")
                    .hasLineCount(2);
        }
    }

    @Test
    void scansWithNoSubnetManagerButDoesNotCallThatClean() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8), "--no-sm")) {
            assertThat(lab.ibscope("topology", "--json").expect(0).census())
                    .isEqualTo(Map.of("switch", 10L, "ca", 24L, "4xEDR", 48L));
            assertThat(lab.ibscope("check").expect(3).out())
                    .contains("subnet manager", "congestion: no counters were read");
        }
    }

    @Test
    void aLargeRealFabricFitsInASmallHeap() {
        Map<String, String> heap = Map.of("IBSCOPE_JAVA_OPTS", "-Xmx256m");
        try (Lab lab = new Lab(Lab.realFabric("selene-compute.topo"))) {
            assertThat(lab.ibscopeWith(heap, "topology", "--json").expect(0).census())
                    .isEqualTo(Map.of("switch", 666L, "ca", 4341L, "4xHDR", 12852L));
            lab.console("PerformanceSet \"S-1c34da0300728866\"[5] PortCounters.SymbolErrorCounter=65535");
            assertThat(lab.ibscopeWith(heap, "check", "--json").expect(1).findings())
                    .contains("error-counters MF0;MLG01-02:MQM8700/U1:5 selene-slurm-02:1");
        }
    }
}
