package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checks of cabling, and diff, on real fabrics and in the lab. */
class CablingIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    private static List<String> shape(String fabric) {
        return messages(InProcess.ibscope(
                "check", "--json", "--only", "uplinks,rails,missing-adapter", "--from", Lab.realFabric(fabric)));
    }

    private static List<String> messages(Outcome outcome) {
        return outcome.expect(1).json().get("findings").findValuesAsText("message");
    }

    @Test
    void findsTheShortLeavesOfRealFabrics() {
        List<String> selene = shape("selene-compute.topo");
        assertThat(selene).hasSize(14);
        assertThat(selene.subList(0, 13)).allMatch(text -> text.contains("1 of 20 uplinks is missing: port "));
        assertThat(selene.get(13)).contains("MLG01-04", "cabled in another way");
        List<String> ndr = shape("topograph-ndr.topo");
        assertThat(ndr).hasSize(1 + 1 + 12 + 2);
        assertThat(ndr.get(0)).startsWith("A leaf is absent: 10 hosts all lack HCA-5");
        assertThat(ndr.get(1)).contains("b08-p1-dgx-08-c01 HCA-5", "b08-p1-dgx-08-c01 HCA-6");
        assertThat(ndr.get(2)).contains("A09-P1-IBLEAF-01-02", "4 of 18 uplinks are missing: ports 33, 34, 39 and 40");
        assertThat(ndr.get(14)).contains("IBSPINE-04", "10 of the 26 missing uplinks");
        assertThat(shape("loginoff-qdr.topo")).singleElement().asString().contains("ib1:", "port 25", "ib8 port 6");
        assertThat(shape("hdr-director-putty.topo"))
                .filteredOn(text -> text.contains(" lacks "))
                .hasSize(3)
                .allMatch(text -> text.contains("which belongs on"));
    }

    @Test
    void findsTheFourWrongRowsOfARealPlan() {
        List<String> found = messages(InProcess.ibscope(
                "check",
                "--json",
                "--only",
                "cabling,uplinks,rails",
                "--from",
                Lab.realFabric("hdr-director-putty.topo"),
                "--plan",
                Lab.realFabric("hdr-director-switch_to_host.ndt"),
                "--plan",
                Lab.realFabric("hdr-director-switch_to_switch.ndt")));
        assertThat(found).hasSize(3 + 5 + 1);
        assertThat(found.get(0)).startsWith("SAT11-0102-0903-05IB0 is absent, with 2 planned cables");
        assertThat(found.get(1)).contains("move from port 16 to 17");
        assertThat(found.get(2)).contains("another interface here, SAT111090201019 ibp203s0f1");
        assertThat(found.subList(3, 8)).allMatch(text -> text.contains("1 of 20 uplinks is missing"));
        assertThat(found.get(8)).startsWith("5,414 cables as planned");
    }

    @Test
    void aLabelThatFitsNoPortEndsTheRunWithItsLine(@TempDir Path folder) throws IOException {
        Path plain = CASES.resolve("plain.topo"),
                xdr = CASES.resolve("xdr-planes.topo"),
                saved = folder.resolve("saved.json");
        Path plan = CASES.resolve("plan-bad-label.csv");
        Path xdrPlan =
                Files.writeString(folder.resolve("plan.csv"), "leaf1,sw1p1,gpu1,mlx5_0\n\n\nleaf1,sw99p1,spine1,1\n");
        InProcess.ibscope("--sim", plain, "snapshot", saved).expect(0);
        assertThat(List.of(
                        InProcess.ibscope("check", "--from", plain, "--plan", plan),
                        InProcess.ibscope("check", "--from", saved, "--plan", plan),
                        InProcess.ibscope("--sim", plain, "check", "--plan", plan),
                        InProcess.ibscope("--sim", plain, "check", "--plan", plan, "--only", "cabling"),
                        InProcess.ibscope("--sim", xdr, "check", "--plan", xdrPlan)))
                .allSatisfy(outcome ->
                        assertThat(outcome.expect(2).err()).contains("line 4", "has no port with the label"));
    }

    @Test
    void quantum3LabelsFollowFromTheModel() {
        Path xdr = CASES.resolve("xdr-planes.topo"), plan = CASES.resolve("xdr-labels.csv");
        assertThat(List.of(
                        InProcess.ibscope("check", "--from", xdr, "--plan", plan),
                        InProcess.ibscope("--sim", xdr, "check", "--plan", plan),
                        InProcess.ibscope("--sim", xdr, "check", "--plan", plan, "--only", "cabling")))
                .allSatisfy(outcome -> assertThat(outcome.expect(0).out()).contains("3 cables as planned"));
    }

    @Test
    void aPlanWhoseCheckIsLeftOutDoesNotPass() {
        Path plain = CASES.resolve("plain.topo");
        for (String choice : List.of("--skip=cabling", "--only=link-width")) {
            assertThat(InProcess.ibscope("check", "--from", plain, "--plan", plain, choice)
                            .expect(3)
                            .out())
                    .contains("unproven cabling: left out by");
        }
    }

    @Test
    void findsAPulledHostCableAndDoesNotCallADeadSwitchGone(@TempDir Path folder) throws IOException {
        Path tree = Lab.fatTree(folder, 24, 8);
        Path saved = folder.resolve("saved.json");
        String leaf0 = "\"S-b8599f0300000050\"";
        try (Lab lab = new Lab(tree)) {
            lab.ibscope("snapshot", saved).expect(0);
            Path csv = Files.writeString(
                    folder.resolve("plan.csv"),
                    InProcess.ibscope("topology", "--format", "csv", saved)
                            .expect(0)
                            .out());

            lab.console("Unlink " + leaf0 + "[3]");
            lab.console("PerformanceSet " + leaf0 + "[2] PortCounters.SymbolErrorCounter=9");
            assertThat(lab.ibscope("check", "--json", "--skip", "error-counters", "--plan", csv)
                            .expect(1)
                            .findings())
                    .containsExactly("cabling leaf0000:3");
            assertThat(lab.ibscope("diff", saved).expect(1).out())
                    .contains(
                            "went      node00002 mlx5_0, with the cable leaf0000 port 3",
                            "leaf0000 port 2: SymbolErrorCounter +9");

            lab.console("Error \"S-b8599f03000000a0\" 100");
            assertThat(lab.ibscope("--timeout", 20, "diff", "--json", tree)
                            .expect(3)
                            .json()
                            .get("changes")
                            .findValuesAsText("message"))
                    .singleElement()
                    .asString()
                    .startsWith("node00002");
        }
    }
}
