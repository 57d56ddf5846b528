package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** ibcacheedit and ibidsverify against their originals, and Slurm's topology from a live scan. */
class LabFilesIT {
    @Test
    void agreesWithTheCTools() {
        Lab.parity("files.cases", "ibcacheedit", "ibidsverify", "--host", "H-0c42a10300000090");
    }

    @Test
    void aScanGivesSlurmWhatTheFileDoesAndADuplicateGuidFails() {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            Outcome live = lab.ibscope("topology", "--format", "slurm", "--hca", "mlx5_0")
                    .expect(0);
            assertThat(live.out())
                    .contains("SwitchName=leaf0 Nodes=admin01,node[01,03]\n")
                    .doesNotContain("store01");
            assertThat(live)
                    .isEqualTo(InProcess.ibscope(
                            "topology", "--format", "slurm", "--hca", "mlx5_0", Lab.FILES.resolve("mixed.topo")));

            lab.console("Guid \"H-0c42a10300000020\" 0x0c42a10300000040");
            assertThat(lab.ibscope("ibidsverify").expect(1).err()).contains("the GUID 0x0c42a10300000040");
        }
    }
}
