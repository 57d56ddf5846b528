package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How reach chooses adapters and subnets. {@link LabReachIT} holds its verdicts against OpenSM's. */
class ReachIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    @TempDir
    Path folder;

    @Test
    void hostsOfOneKindNeedEveryRailAndFitOneScreen() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), "pull leaf24 6\n");
        String out = Outcome.ibscope(
                        "--sim", CASES.resolve("pod.topo"), "--faults", faults, "reach", "gpu001", "gpu014")
                .expect(1)
                .out();
        assertThat(out).contains("cannot talk on 1 of 8 rails", "gpu014 mlx5_5 is not in the fabric");
        assertThat(out.lines()).hasSizeLessThan(24);
    }

    @Test
    void eachNameIsLookedForInEverySubnet() {
        Outcome run = Outcome.ibscope(
                "--sim",
                CASES.resolve("two-subnets.topo"),
                "shell",
                "-c",
                "reach mgmt01 oss1; reach gpu001 oss1; reach gpu001:mlx5_1 gpu002; reach oss1 oss9; reach oss1 nosuch");
        assertThat(run.out())
                .contains(
                        "mgmt01 mlx5_1 and oss1 mlx5_0 can talk by RDMA and by IPoIB",
                        "they are in different subnets",
                        "gpu001 mlx5_1 and gpu002 mlx5_1 can talk by RDMA and by IPoIB",
                        "oss9 is not in the fabric");
        assertThat(run.err()).contains("no node has the name, GUID or LID 'nosuch'");
    }

    @Test
    void aTopologyFileCannotTell() {
        JsonNode report = Outcome.ibscope("reach", "--json", "--from", CASES.resolve("one-older-host.topo"), "n1", "n7")
                .expect(3)
                .json();
        assertThat(report.get("complete").asBoolean()).isFalse();
        assertThat(report.get("reachable").isNull()).isTrue();
    }

    @Test
    void thePlanesOfAnXdrPortAddUp() {
        assertThat(Outcome.ibscope("--sim", CASES.resolve("xdr-planes.topo"), "reach", "gpu1", "gpu3")
                        .expect(0)
                        .out())
                .contains("800 Gb/s", "-> leaf2 port 1")
                .doesNotContain("not checked", "/U");
    }
}
