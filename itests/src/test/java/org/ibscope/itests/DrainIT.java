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

/** The hosts' verdicts on the simulator, and their drain in a real Slurm. */
class DrainIT {
    @TempDir
    Path folder;

    private Map<String, String> environment() {
        return Map.of(
                "IBSCOPE_STATE", folder.toString(),
                "SLURM_CONF", folder.resolve("slurm/slurm.conf").toString());
    }

    private Path faults(String... lines) throws IOException {
        return Files.write(folder.resolve("faults"), List.of(lines));
    }

    private Background serve(Path faults, String option) throws IOException {
        return new Background(
                environment(),
                Outcome.IBSCOPE,
                "--socket",
                folder.resolve("socket"),
                "--demo",
                "--faults",
                faults,
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--hold",
                1,
                "--drain",
                "slurm",
                "--drain-quiet",
                "1s",
                option);
    }

    private Outcome inService(Object... arguments) {
        return Outcome.run(
                environment(),
                Stream.concat(Stream.of(Outcome.IBSCOPE, "--socket", folder.resolve("socket")), Stream.of(arguments))
                        .toArray());
    }

    private String node() {
        return Outcome.run(environment(), "sinfo", "-h", "-o", "%T %E")
                .expect(0)
                .out()
                .strip();
    }

    private void setReason(String reason) {
        Outcome.run(environment(), "scontrol", "update", "NodeName=node002", "State=DRAIN", "Reason=" + reason)
                .expect(0);
    }

    @Test
    void aFaultAtEitherEndCountsAndWhatIsOutOfSightIsUnknown() throws IOException {
        assertThat(InProcess.ibscope("--demo", "hosts", "--list", "fault")
                        .expect(1)
                        .out())
                .isEqualTo("node[058,071]\n");
        assertThat(InProcess.ibscope("--demo", "hosts", "NODE002.site")
                        .expect(0)
                        .out()
                        .strip())
                .isEqualTo("node002  ok");
        assertThat(InProcess.ibscope("--demo", "hosts", "node002", "--only", "firmware")
                        .expect(3)
                        .out())
                .contains("unknown  no check has judged");
        assertThat(InProcess.ibscope("--demo", "--faults", faults("sm off"), "hosts", "node002")
                        .expect(3)
                        .out())
                .startsWith("node002  unknown");
        Path faults = faults("dead leaf06", "counter leaf01 2 SymbolErrorCounter=50000");
        assertThat(InProcess.ibscope(
                                "--demo", "--timeout", 20, "--faults", faults, "hosts", "--json", "node[002-003,090]")
                        .expect(1)
                        .json()
                        .findValuesAsText("verdict"))
                .containsExactly("fault", "ok", "unknown");
    }

    @Test
    void slurmDrainsAndReleasesAHostAndKeepsAnothersReason() throws Exception {
        Lab.require(
                "test $(id -u) = 0 && command -v slurmctld slurmd sinfo munged",
                "Slurm needs root, and: apt-get install slurmctld slurmd slurm-client munge");
        try (Background slurm = new Background(
                Lab.ENVIRONMENT, Lab.FILES.resolve("slurm"), "run", folder.resolve("slurm"), "node002", "/bin/true")) {
            try (Background dry = serve(faults("rate leaf01 2 1xHDR"), "--dry-run")) {
                dry.await(dry::log, log -> log.contains("host-drained: Dry run"));
                assertThat(node()).isEqualTo("idle none");
            }
            try (Background killed = serve(faults(), "--drain-simulated")) {
                killed.await(killed::log, log -> log.contains("node058 is not drained: slurm has no host"));
                inService("sim", "pull", "leaf01", 2).expect(0);
                killed.await(killed::log, log -> log.contains("host-drained: Drained node002"));
                assertThat(node()).startsWith("drained ibscope: link-lost: leaf01 port 2");
                assertThat(killed.text("metrics")).contains("\nibscope_drained_hosts 1");

                String ours = node().replaceFirst("drained ", "");
                setReason("bad DIMM");
                killed.await(killed::log, log -> log.contains("node002 is not drained: it is out of service"));
                assertThat(node()).isEqualTo("drained bad DIMM");
                setReason(ours);
            }
            try (Background serve = serve(faults(), "--drain-simulated")) {
                serve.await(serve::log, log -> log.contains("host-released: Released node002"));
                // Slurm marks it as silent until it has pinged it.
                assertThat(node()).isIn("idle none", "idle* none");
                assertThat(serve.log()).doesNotContain("drain-failed");
                assertThat(serve.text("api/v1/events")).contains("\"alert\"");
            }
            assertThat(slurm.stop()).isIn(0, 143);
        }
    }
}
