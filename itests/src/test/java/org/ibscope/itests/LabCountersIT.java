package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counters and the subnet administrator, against ibsim and OpenSM. */
class LabCountersIT {
    private static final Path MIXED = Lab.FILES.resolve("mixed.topo");

    @TempDir
    Path folder;

    @Test
    void countersOnlyReads() {
        Path trace = folder.resolve("trace");
        try (Lab lab = new Lab(MIXED)) {
            assertThat(lab.ibscopeWith(
                                    Map.of("IBLAB_TRACE", trace.toString()), "counters", "--interval", "0.1", "--json")
                            .expect(0)
                            .json()
                            .get("ports"))
                    .isNotEmpty()
                    .allMatch(port -> port.get("rates").get("PortXmitBytes").isNumber());
        }
        assertThat(Lab.statistics(trace).get("sets").asInt()).isZero();
        assertThat(Lab.statistics(trace).get("peak_gmps_per_node").asInt()).isBetween(1, 2);
    }

    @Test
    void ibqueryerrorsCarriesOnOnceOpenSmHasStopped() throws IOException {
        try (Lab lab = new Lab(MIXED)) {
            lab.stopOpenSm();
            lab.console("PerformanceSet \"S-b8599f0300000030\"[4] PortCounters.SymbolErrorCounter=9");
            assertThat(lab.ibscope("ibqueryerrors", "-t", 50).expect(1).out())
                    .contains("port 4: [SymbolErrorCounter == 9]");
        }
    }

    /** A topology file keeps the LIDs and rates, so the simulator's copy should be described as OpenSM describes the original. The fields left out are those in which the two model different hardware. */
    @Test
    void theSimulatedAdministratorAgreesWithOpenSm() throws IOException {
        Map<String, List<String>> fields = Map.of(
                "NR",
                        List.of(
                                "LID",
                                "NodeType",
                                "NumPorts",
                                "SystemGuid",
                                "Guid",
                                "PortGuid",
                                "DevId",
                                "VendorId",
                                "NodeDesc"),
                "LR", List.of("FromLID", "FromPort", "ToPort", "ToLID"),
                "PIR",
                        List.of(
                                "EndPortLID",
                                "PortNum",
                                "GidPrefix",
                                "Lid",
                                "LMC",
                                "LinkState",
                                "PhysLinkState",
                                "LinkSpeedExtActive"),
                "SWIR",
                        List.of(
                                "LID",
                                "LinearFdbCap",
                                "LinearFdbTop",
                                "McastFdbCap",
                                "MulticastFDBTop",
                                "EnhancedPort0"));
        try (Lab lab = new Lab(MIXED)) {
            Path copy = Files.writeString(
                    folder.resolve("copy.topo"),
                    lab.ibscope("ibnetdiscover").expect(0).out());
            fields.forEach((query, names) -> assertThat(
                            rows(InProcess.ibscope("--sim", copy, "saquery", query, "--json"), names))
                    .as(query)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(rows(lab.ibscope("saquery", query, "--json"), names)));
        }
    }

    private static List<String> rows(Outcome table, List<String> names) {
        return table.expect(0)
                .json()
                .get("records")
                .valueStream()
                .map(record -> names.stream()
                        .map(name -> name + "=" + record.required(name))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
