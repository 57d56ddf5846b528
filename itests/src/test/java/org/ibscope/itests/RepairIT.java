package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** isolate and restore on the simulator. */
class RepairIT {
    @TempDir
    Path folder;

    private FakeSlurm slurm;

    @BeforeEach
    void noJobRuns() throws IOException {
        slurm = new FakeSlurm(folder);
    }

    private Object[] command(Object... arguments) {
        return Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray();
    }

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(slurm.environment(), command(arguments));
    }

    private Object[] served(String line) {
        return command(Stream.concat(Stream.of("--socket", folder.resolve("socket")), Stream.of(line.split(" ", -1)))
                .toArray());
    }

    private Outcome inService(String line) {
        return Outcome.run(slurm.environment(), served(line));
    }

    private Background serve() throws IOException {
        Background service =
                new Background(slurm.environment(), served("--demo serve --listen 127.0.0.1:0 --interval 1"));
        service.text("api/v1/status");
        return service;
    }

    @Test
    void diffPassesAfterAPlannedReboot() {
        Path before = folder.resolve("before.json");
        String lines = "sim counter leaf21 1 SymbolErrorCounter=9; snapshot '%s'; sim reboot leaf21; "
                + "sim counter gpu014:mlx5_0 1 PortXmitDiscards=40; diff '%1$s'";
        assertThat(ibscope(
                                "--sim",
                                Outcome.ROOT.resolve("itests/cases/pod.topo"),
                                "shell",
                                "-c",
                                lines.formatted(before))
                        .expect(0)
                        .out())
                .contains("1 changed, 1 rebooted.", "gpu014 mlx5_0 port 1 (PortXmitDiscards +40)");
    }

    @Test
    void theWholeLoopRunsUnderServe() throws Exception {
        try (Background service = serve()) {
            Callable<String> open = () -> service.json("api/v1/findings")
                    .get("findings")
                    .valueStream()
                    .filter(finding -> finding.get("message").asText().contains("leaf05 port 21"))
                    .map(finding -> finding.get("check").asText())
                    .collect(Collectors.joining(" "));
            service.await(
                    () -> {
                        inService("sim flap leaf05 21 5").expect(0);
                        return open.call();
                    },
                    "link-flapping"::equals);
            assertThat(inService("isolate leaf05 21 --reason flaps").expect(2).err())
                    .contains("--yes");
            assertThat(inService("isolate leaf05 21 --reason flaps --yes")
                            .expect(0)
                            .out())
                    .contains("16 -> 15 of 16", "node[065-080]");
            service.await(open, "port-disabled"::equals);
            assertThat(inService("isolate --list").out())
                    .contains("leaf05 port 21", "spine01 port 17", "SIMD", "flaps");

            inService("sim reboot leaf05").expect(0);
            assertThat(inService("check --only isolation-lost --json").expect(1).findings())
                    .containsExactly("isolation-lost leaf05:21 spine01:17");
            inService("isolate leaf05 21 --reason flaps --yes").expect(0);

            inService("sim counter spine01 17 SymbolErrorCounter=0+50/s").expect(0);
            assertThat(inService("restore leaf05 21 --soak 1").expect(1).out())
                    .contains("isolated again", "SymbolErrorCounter", "not replaced");
            inService("shell -c sim\tcounter\tspine01\t17\tSymbolErrorCounter=70;sim\trate\tleaf05\t21\t2xHDR")
                    .expect(0);
            assertThat(inService("restore leaf05 21 --soak 0").expect(1).out()).contains("2xHDR");
            inService("shell -c sim\trate\tleaf05\t21\t4xHDR;sim\tmodule\tleaf05\t21\tNEW1")
                    .expect(0);

            Process interrupted = Outcome.process(slurm.environment(), served("restore leaf05 21"))
                    .redirectErrorStream(true)
                    .start();
            try (BufferedReader out = interrupted.inputReader(UTF_8)) {
                assertThat(out.readLine()).contains("Watching");
                assertThat(inService("restore leaf05 21 --soak 0").expect(2).err())
                        .contains("is working on");
                interrupted.toHandle().destroy();
                assertThat(out.lines().toList()).anyMatch(line -> line.contains("is disabled, and stays isolated"));
            }
            assertThat(inService("restore spine01 17 --soak 1").expect(3).out())
                    .contains("back in use at 4xHDR", "was replaced: serial NEW1", "on trial", "50 min");
            assertThat(inService("isolate --list").out()).contains("On trial", "NEW1");
            long sweeps = service.json("api/v1/status").get("sweeps").asLong();
            service.await(() -> service.json("api/v1/status").get("sweeps").asLong(), now -> now > sweeps + 1);
            assertThat(open.call()).doesNotContain("link-flapping");

            inService("sim counter spine01 17 SymbolErrorCounter=90").expect(0);
            service.await(open, checks -> checks.contains("cable-trial"));
            assertThat(inService("check --only cable-trial").expect(1).out())
                    .contains("SymbolErrorCounter +20", "ibscope isolate leaf05 21");
            inService("restore leaf05 21 --forget").expect(0);
            assertThat(inService("isolate --list").out()).isEqualTo("No cable is isolated.\n");
            assertThat(service.await(() -> service.text("api/v1/events"), text -> text.contains("\"trial-failed\"")))
                    .contains("\"isolated\"", "\"restore-failed\"", "\"restored\"", "its cable is isolated");

            inService("isolate leaf03 24 --reason ber --yes").expect(0);
            assertThat(inService("restore leaf03 24 --soak 6").expect(1).out()).contains("effective BER");

            // A host's cable has a trial too.
            inService("isolate node003 1 --reason dusty --yes").expect(0);
            assertThat(inService("restore node003 1 --soak 0").expect(3).out()).contains("is back in use");
        }
    }

    @Test
    void aLaterCheckEndsTheTrialOfADeviceThatTellsNoBer() throws IOException {
        Path faults = Files.write(folder.resolve("faults"), List.of("registers leaf01 off", "registers spine03 off"));
        ibscope("--demo", "--faults", faults, "isolate", "leaf01", 30, "--reason", "test", "--yes")
                .expect(0);
        assertThat(ibscope("--demo", "--faults", faults, "restore", "leaf01", 30, "--soak", 0, "--json")
                        .expect(3)
                        .json()
                        .get("verdict")
                        .asText())
                .isEqualTo("unproven");
        Path record = Path.of(
                ibscope("--demo", "subnets", "--json")
                        .json()
                        .findValue("folder")
                        .asText(),
                "isolations.json");
        Files.writeString(record, Files.readString(record).replaceFirst("\"since\":\"\\d{4}", "\"since\":\"2020"));
        assertThat(ibscope("--demo", "--faults", faults, "check", "--only", "cable-trial")
                        .expect(0)
                        .out())
                .containsPattern("has passed its trial.*error-counters.*Not judged by .*ber");
        assertThat(record).content().doesNotContain("leaf01");
        assertThat(record.resolveSibling("events.jsonl"))
                .content()
                .containsPattern("trial-passed.*\"alert\":\"warning\"");
    }

    @Test
    void aSimulatedRunDoesNotAskThisHostsSlurm() throws IOException {
        slurm.squeue("touch " + folder.resolve("asked") + "; echo '4711|node[002-003]'");
        ibscope("--demo", "isolate", "node003", 1, "--reason", "test", "--dry-run")
                .expect(0);
        assertThat(folder.resolve("asked")).doesNotExist();
    }

    @Test
    void ofTwoIsolationsAtOnceOnlyOneTakesTheLastSpareUplink() throws Exception {
        try (Background service = serve()) {
            inService("shell -c "
                            + IntStream.rangeClosed(21, 27)
                                    .mapToObj(port -> "sim\tpull\tleaf05\t" + port)
                                    .collect(Collectors.joining(";")))
                    .expect(0);
            Process first = Outcome.process(slurm.environment(), served("isolate leaf05 28 --reason a --yes"))
                    .start();
            int second = inService("isolate leaf05 29 --reason b --yes").status();
            assertThat(List.of(first.waitFor(), second)).containsExactlyInAnyOrder(0, 1);
            inService("sim dead leaf03").expect(0);
            assertThat(inService("--timeout 20 isolate leaf02 21 --reason c --yes")
                            .expect(3)
                            .err())
                    .contains("too little is known");
            assertThat(inService("isolate --list --json").json().get("isolations"))
                    .hasSize(1);
            assertThat(service.stop()).isZero();
        }
    }

    @Test
    void aRefusedSetLeavesNoRecordAndTheLogSaysSo() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), "refuse leaf02 0x15");
        assertThat(ibscope(
                                "--demo",
                                "--faults",
                                faults,
                                "isolate",
                                "leaf02",
                                21,
                                "--reason",
                                "it's bad",
                                "--yes",
                                "-y0x77")
                        .expect(3)
                        .err())
                .contains("still enabled");
        assertThat(ibscope("--demo", "isolate", "--list").out()).contains("No cable");
        assertThat(folder.resolve("simulated/writes.log"))
                .content()
                .contains("\"device\":\"leaf02\"", "\"outcome\":\"refused\"", "isolate leaf02 21 --reason", "-y***")
                .doesNotContain("0x77");
    }

    @Test
    void theImpactOnXdrCountsEachPlane() {
        Path xdr = Outcome.ROOT.resolve("itests/cases/xdr-planes.topo");
        assertThat(InProcess.ibscope("--sim", xdr, "shell", "-c", "sim adaptive switches on; impact leaf1 73")
                        .out())
                .contains("1600 -> 800 Gb/s", "judged by the groups of adaptive routing");
    }

    @Test
    void aLinkWithinASwitchIsNoCable() {
        assertThat(InProcess.ibscope(
                                "--sim",
                                Outcome.ROOT.resolve("itests/cases/xdr-planes.topo"),
                                "isolate",
                                "leaf1",
                                146,
                                "--dry-run")
                        .expect(2)
                        .err())
                .contains("inside the switch");
    }
}
