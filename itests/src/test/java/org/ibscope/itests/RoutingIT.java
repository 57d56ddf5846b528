package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The routing tools against the C tools, and the analysis against OpenSM's engines and a real site's tables. */
class RoutingIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"mixed, ''", "lmc, --lmc 2", "as-root, ''"})
    void agreesWithTheCTools(String section, String openSm) {
        assumeTrue(
                !section.equals("as-root") || Files.isWritable(Path.of("/var/cache")),
                "ibfindnodesusing needs /var/cache");
        Lab.parity("routing.cases", section, "--opensm=" + openSm);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-R nue,no_fallback", "-R lash -Q", "-R dfsssp -Q"})
    void findsNoCreditLoopUnderAnEngineThatAvoidsThem(String openSm) {
        try (Lab lab = new Lab(Lab.FILES.resolve("ring.topo"), "--opensm=" + openSm)) {
            assertThat(lab.ibscope("routes").expect(0).out()).contains("30 of 30 pairs", "no credit loop");
        }
    }

    @Test
    void printsTheCreditLoopOfMinHopAndThenTheRoutesIntoAPulledCable() throws IOException {
        try (Lab lab = new Lab(Lab.FILES.resolve("ring.topo"), "--opensm=-R minhop")) {
            String text = lab.ibscope("routes").expect(1).out();
            assertThat(text.lines().filter(line -> line.matches(" +ring\\d port \\d -> ring\\d port \\d on VL 0")))
                    .hasSize(6);
            assertThat(lab.ibscope("check", "--routes", "--json").expect(1).findings())
                    .singleElement()
                    .asString()
                    .startsWith("credit-loop ring");

            lab.stopOpenSm();
            lab.console("Unlink \"S-b8599f0300000010\"[1]");
            Outcome cut = lab.ibscope("routes", "--json", "--pairs").expect(1);
            assertThat(cut.findings()).containsExactlyInAnyOrder("routing ring0:1", "routing ring1:2");
            assertThat(cut.json().get("unreachablePairs"))
                    .isNotEmpty()
                    .hasSize(cut.json().at("/pairs/unreachable").asInt());
        }
    }

    @Test
    void theTablesThatItSavesGiveTheLiveAnswer() {
        Outcome outcome = Outcome.run(
                Map.of(),
                "sh",
                "-ec",
                "for command in ibnetdiscover dump_lfts dump_mfts; do \"$0\" --demo $command >$command; done; mkdir tables; mv dump_* tables; \"$0\" routes --from ibnetdiscover --routes tables --static-routing",
                Outcome.IBSCOPE);
        assertThat(outcome.expect(0).out())
                // The rest differs, since the live tables have groups.
                .startsWith(
                        InProcess.ibscope("--demo", "routes").expect(0).out().split("The busiest", 2)[0])
                .contains("9,120 of 9,120 pairs", "1 multicast group");
    }

    @Test
    void aRealSiteIsSoundAndAHalvedFileIsNamed() throws IOException {
        Path topology = Lab.realFabric("avakas-qlogic.ports");
        Path tables = Lab.realFabric("avakas-routes");
        assertThat(InProcess.ibscope("routes", "--from", topology, "--routes", tables)
                        .expect(0)
                        .out())
                .contains("78,680 of 78,680 pairs", "no credit loop");

        for (int i = 1; i <= 25; i++) {
            byte[] bytes = Files.readAllBytes(tables.resolve("ibroute-" + i + ".txt"));
            Files.write(
                    folder.resolve("ibroute-" + i + ".txt"), i == 7 ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
        }
        JsonNode report = InProcess.ibscope("routes", "--json", "--from", topology, "--routes", folder)
                .expect(3)
                .json();
        assertThat(report.get("unread").findValuesAsText("message"))
                .singleElement()
                .asString()
                .contains("S203A", "ibroute-7.txt");
        assertThat(report.get("findings")).isEmpty();
        assertThat(InProcess.ibscope("check", "--from", topology, "--routes", folder, "--only", "routing")
                        .expect(3)
                        .out())
                .containsPattern("unproven routing: .*S203A");
    }

    @Test
    void aDeadSwitchIsListedOnce(@TempDir Path scratch) throws IOException {
        Path faults = Files.writeString(scratch.resolve("faults"), "dead spine01\n");
        assertThat(InProcess.ibscope("--demo", "--faults", faults, "--timeout", "20", "routes")
                        .expect(3)
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("UNREAD")))
                .singleElement()
                .asString()
                .contains("A switch does not answer");
    }
}
