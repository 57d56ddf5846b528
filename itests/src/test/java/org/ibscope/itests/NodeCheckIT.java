package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** node-check and its scripts: on the simulator, on a made-up sysfs, in the lab, and with a real Slurm. */
class NodeCheckIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    @TempDir
    Path folder;

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray());
    }

    private Path faults(String... lines) throws IOException {
        return Files.write(Files.createTempFile(folder, "faults", ""), List.of(lines));
    }

    @Test
    void itNeverAsksTheSubnetManager() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 64, 8))) {
            Path trace = folder.resolve("trace");
            assertThat(lab.ibscopeWith(
                                    Map.of("IBLAB_TRACE", trace.toString()),
                                    "--profile",
                                    "node",
                                    "node-check",
                                    "--expect-speed",
                                    "EDR")
                            .expect(0)
                            .out())
                    .isEqualTo("IB OK: 1 port Active at 4xEDR\n");
            assertThat(Files.readAllLines(trace))
                    .hasSizeLessThan(20)
                    .noneMatch(line -> line.split(" +", -1)[3].matches("(0x)?0?3"));
        }
    }

    @Test
    void nodeCheckSeesEachAdapterOfTheSimulatedHost() throws IOException {
        Path plain = CASES.resolve("adapter-down.topo");
        assertThat(ibscope("--sim", plain, "--profile", "node", "node-check", "--adapters", 8, "--plan", plain)
                        .expect(0)
                        .out())
                .startsWith("IB OK: 8 ports Active");
        Path plan = Files.writeString(
                folder.resolve("plan.csv"),
                Files.readString(plain)
                        .replace("gpu1 mlx5_1", "x")
                        .replace("gpu1 mlx5_2", "gpu1 mlx5_1")
                        .replace("\"x\"", "\"gpu1 mlx5_2\"")
                        .replace("0002c903", "0002c904")
                        .replace("2c90300", "2c90400"));
        Path faults = faults(
                "pull \"gpu1 mlx5_3\" 1",
                "counter \"gpu1 mlx5_4\" 1 SymbolErrorCounter=70",
                "rate \"gpu1 mlx5_5\" 1 1xSDR",
                "pcie \"gpu1 mlx5_6\" 4 8");
        assertThat(ibscope(
                                "--sim",
                                plain,
                                "--faults",
                                faults,
                                "--profile",
                                "node",
                                "node-check",
                                "--json",
                                "--adapters",
                                8,
                                "--plan",
                                plan)
                        .expect(1)
                        .json()
                        .get("findings")
                        .findValuesAsText("check"))
                .containsExactlyInAnyOrder(
                        "missing-adapter", "error-counters", "link-width", "cabling", "cabling", "pcie");
        assertThat(ibscope(
                                "--sim",
                                plain,
                                "--faults",
                                faults(
                                        "counter \"gpu1 mlx5_4\" 1 SymbolErrorCounter=70",
                                        "pull \"gpu1 mlx5_3\" 1",
                                        "heat \"gpu1 mlx5_4\" 120"),
                                "node-check",
                                "--plan",
                                plain)
                        .expect(1)
                        .out())
                .contains("7 of 8 ports Active", "its chip is at");
        assertThat(ibscope("--sim", plain, "--faults", faults, "node-check", "--hca", "sim4")
                        .expect(0)
                        .out())
                .hasLineCount(1);
    }

    @Test
    void withoutTheMadDevicesNodeCheckReadsSysfs() {
        Lab.require("unshare -m true", "a made-up sysfs needs root");
        Outcome bridge = Outcome.run(
                        Map.of(),
                        Lab.FILES.resolve("sysfs-mock"),
                        "bridge",
                        Outcome.IBSCOPE,
                        "node-check",
                        "--adapters",
                        3)
                .expect(1);
        assertThat(bridge.out()).contains("2 of 3 ports Active", "only sysfs");
    }

    @Test
    void slurmDrainsANode() throws Exception {
        Lab.require(
                "test $(id -u) = 0 && command -v slurmctld slurmd sbatch munged && test -e ${IBLAB_SLURM:-/tmp/iblab-slurm}/installed",
                "Slurm needs root, and: apt-get install slurmctld slurmd slurm-client munge; itests/lab/slurm install");
        Path faults = faults();
        Path settings = Files.writeString(
                folder.resolve("settings"),
                "IBSCOPE='%s --demo --faults %s' EXPECT='--expect-speed HDR' IBSCOPE_STATE=%s IBSCOPE_CACHE=%s PATH='%s'\n"
                        .formatted(
                                Outcome.IBSCOPE,
                                faults,
                                folder,
                                Outcome.ROOT.resolve("itests/target/cache"),
                                System.getenv("PATH")));
        Path prolog = Files.writeString(
                folder.resolve("prolog"),
                "#!/bin/sh\nIBSCOPE_HEALTH_SETTINGS=%s exec %s\n"
                        .formatted(settings, Outcome.HOME.resolve("share/slurm/ibscope-health")));
        assertThat(prolog.toFile().setExecutable(true)).isTrue();
        Map<String, String> client =
                Map.of("SLURM_CONF", folder.resolve("slurm/slurm.conf").toString());
        try (Background slurm = new Background(
                Lab.ENVIRONMENT, Lab.FILES.resolve("slurm"), "run", folder.resolve("slurm"), "node058", prolog)) {
            Files.writeString(faults, "rate node001 1 4xQDR\n");
            Outcome.run(client, "sbatch", "-o", "/dev/null", "--wrap", "true").expect(0);
            slurm.await(
                    () -> Outcome.run(client, "sinfo", "-h", "-o", "%T %E").out(),
                    state -> state.matches("(?s)drain.*IB FAULT: sim0 port 1 runs at QDR, not HDR.*"));
            assertThat(slurm.stop()).isIn(0, 143);
        }
    }
}
