package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobLogsIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases"), POD = CASES.resolve("pod.topo");
    private static final String GPU014 = "1. leaf24 port 6 <-> gpu014 mlx5_5";

    @TempDir
    private Path folder;

    private static Outcome explain(Path log) {
        return InProcess.ibscope("explain", "--log", log, "--from", POD);
    }

    @Test
    void theCasesHold() {
        Outcome nccl = explain(CASES.resolve("nccl.log"));
        assertThat(nccl.out())
                .contains(
                        "1 suspect",
                        GPU014,
                        "Victims: gpu[006,013]",
                        "only flushes: gpu003",
                        "nccl.log line 6: 43: gpu006");
        assertThat(nccl.status()).isEqualTo(1);
        assertThat(explain(CASES.resolve("ucx.log")).out()).containsPattern("1\\. \\S+ port \\d+ <-> gpu011 mlx5_9");
        Outcome local = explain(CASES.resolve("nccl-not-fabric.log"));
        assertThat(local.out()).contains("local protection error on gpu001", "not the fabric's");
        assertThat(local.status()).isZero();
    }

    @Test
    void aPastedLogMayHaveNoBreakSpaces() throws IOException {
        String pasted = Files.readString(CASES.resolve("ucx.log"))
                .replace("SEND ", "SEND\u00a0")
                .replace(" rlid ", "\u00a0rlid\u00a0");
        assertThat(explain(Files.writeString(folder.resolve("log"), pasted)).out())
                .contains("1 suspect", "<-> gpu011 mlx5_9");
    }

    @Test
    void aLogThatCannotBeReadIsRefused() throws IOException {
        Outcome cut = explain(Files.write(folder.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8}));
        assertThat(cut.err()).contains("cut.gz: it is cut short");
        assertThat(cut.status()).isEqualTo(2);
    }

    @Test
    void gzipOnStandardInputWithAddressesFromTheResolver() throws IOException {
        Path log = folder.resolve("log.gz");
        for (String line : Files.readAllLines(CASES.resolve("nccl.log"))) {
            try (OutputStream out = new GZIPOutputStream(
                    Files.newOutputStream(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
                out.write((line.contains("OOB") ? "\n" : line + "\n").getBytes(UTF_8));
            }
        }
        Path hosts = Files.writeString(folder.resolve("hosts"), "192.0.2.14 gpu014.example.org\n192.0.2.6 gpu006\n");
        Outcome outcome = Outcome.run(
                Map.of("IBSCOPE_JAVA_OPTS", "-Djdk.net.hosts.file=" + hosts),
                "sh",
                "-c",
                "cat \"$1\" | \"$2\" explain --from \"$3\" --log -",
                "sh",
                log,
                Outcome.IBSCOPE,
                POD);
        assertThat(outcome.out()).contains(GPU014, "standard input line 6");
    }

    @Test
    void aJobsOwnOutputIsRead() throws IOException {
        Path scontrol = Files.writeString(folder.resolve("scontrol"), """
                #!/bin/sh
                echo 'JobId=7 JobName=train
                   JobState=FAILED
                   StartTime=1700000000 EndTime=1700000600
                   NodeList=gpu[001-016]
                   StdOut=%s'
                """.formatted(CASES.resolve("nccl.log")));
        assertThat(scontrol.toFile().setExecutable(true)).isTrue();
        Outcome outcome = Outcome.run(
                Map.of("PATH", folder + ":" + System.getenv("PATH")),
                Outcome.IBSCOPE,
                "explain",
                "--from",
                POD,
                "--job",
                7);
        assertThat(outcome.out()).contains("job 7 on gpu[001-016]", GPU014);
    }
}
