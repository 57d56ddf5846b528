package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes and ports by the names that people give them. */
class NamesIT {
    @TempDir
    Path folder;

    @Test
    void namesAndLabelsAreAddresses() throws IOException {
        Path topology = Files.writeString(folder.resolve("t.topo"), """
            Switch 64 "MF0;leaf07:MQM9700/U1"
            [1] "gpu1 mlx5_0"[1]
            [34] "gpu1 mlx5_1"[1]

            Hca 1 "gpu1 mlx5_0"
            [1] "MF0;leaf07:MQM9700/U1"[1]

            Hca 1 "gpu1 mlx5_1"
            [1] "MF0;leaf07:MQM9700/U1"[34]
            """);
        assertThat(InProcess.ibscope("--sim", topology, "smpquery", "portinfo", "LEAF07", "17/2")
                        .expect(0)
                        .out())
                .contains("port 34");
        assertThat(InProcess.ibscope("--sim", topology, "smpquery", "nodedesc", "leaf07")
                        .expect(0)
                        .out())
                .contains("MF0;leaf07:MQM9700/U1");
        assertThat(InProcess.ibscope("--sim", topology, "perfquery", "gpu1")
                        .expect(255)
                        .err())
                .contains("gpu1 mlx5_0 (LID", "gpu1 mlx5_1 (LID");
        assertThat(InProcess.ibscope("--sim", topology, "impact", "leaf07", "17/2")
                        .expect(1)
                        .out())
                .contains("leaf07 port 34 <-> gpu1 mlx5_1", "Some adapters cut off: gpu1")
                .doesNotContain("MF0");
        Path map = Files.writeString(folder.resolve("map"), "0xb8599f0300d00060 \"rack 2\"");
        assertThat(InProcess.ibscope("--demo", "perfquery", "--node-name-map", map, "rack 2", 1)
                        .expect(0)
                        .out())
                .contains("Lid 6");
        assertThat(InProcess.ibscope(
                                "--demo",
                                "shell",
                                "-c",
                                "ibtracert node001 node020; saquery PIR leaf02/1; saquery -O node020; ibroute leaf02 node001 node002; saquery --slid node001 --dlid node002 PR")
                        .expect(0)
                        .out())
                .contains("node020 mlx5_0");
    }
}
