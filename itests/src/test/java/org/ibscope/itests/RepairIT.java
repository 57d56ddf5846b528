package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names, impact, isolate and restore: on the simulator and in the lab. */
class RepairIT {
    @TempDir
    Path folder;

    private Object[] command(Object... arguments) {
        return Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray();
    }

    private Map<String, String> environment() {
        return Map.of("IBSCOPE_STATE", folder.toString(), "PATH", folder + ":" + System.getenv("PATH"));
    }

    @BeforeEach
    void noJobRuns() throws IOException {
        squeue("true");
    }

    private void squeue(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("squeue"), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(environment(), command(arguments));
    }

    private Object[] served(String line) {
        return command(Stream.concat(Stream.of("--socket", folder.resolve("socket")), Stream.of(line.split(" ", -1)))
                .toArray());
    }

    private Outcome inService(String line) {
        return Outcome.run(environment(), served(line));
    }

    private Background serve() throws IOException {
        Background service = new Background(environment(), served("--demo serve --listen 127.0.0.1:0 --interval 1"));
        service.text("api/v1/status");
        return service;
    }

    private static List<String> sets(Path trace) throws IOException {
        return Files.readAllLines(trace).stream()
                .map(text -> text.split(" ", -1))
                .filter(words -> words[1].equals("send") && words[4].equals("02"))
                .map(words -> words[7])
                .toList();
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

            Process interrupted = Outcome.process(environment(), served("restore leaf05 21"))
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
    }

    @Test
    void aSimulatedRunDoesNotAskThisHostsSlurm() throws IOException {
        squeue("touch " + folder.resolve("asked") + "; echo '4711|node[002-003]'");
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
            Process first = Outcome.process(environment(), served("isolate leaf05 28 --reason a --yes"))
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

    @Test
    void aLineOfAnAcceptFileExpires() throws IOException {
        Path accept = Files.writeString(
                folder.resolve("accept"),
                "link-width leaf02 27 until 2999-01-01\nlink-speed;leaf04;UNTIL 1.1.2020 18:00 # over\n");
        Outcome checked = InProcess.ibscope(
                        "--demo", "check", "--json", "--only", "link-width,link-speed", "--accept", accept)
                .expect(1);
        assertThat(checked.findings()).containsExactly("link-speed leaf04:10 node058:1");
        assertThat(checked.json().get("notes").toString()).contains("has expired");
    }

    @Test
    void isolateSendsOneSetAroundTheCableAndNoneWhenItRefuses() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 8))) {
            Path trace = folder.resolve("trace");
            Map<String, String> traced = Map.of(
                    "IBLAB_TRACE",
                    trace.toString(),
                    "IBSCOPE_STATE",
                    folder.toString(),
                    "PATH",
                    environment().get("PATH"));
            lab.ibscopeWith(traced, "isolate", "leaf0001", 5, "--dry-run").expect(0);
            assertThat(lab.ibscopeWith(traced, "isolate", "node00015", 1, "--reason", "own", "--yes")
                            .expect(1)
                            .err())
                    .contains("could no longer reach the port");
            assertThat(sets(trace)).isEmpty();

            lab.ibscopeWith(traced, "isolate", "leaf0001", 5, "--reason", "test", "--yes")
                    .expect(0);
            assertThat(sets(trace)).hasSize(1);
            // The shortest route would leave this host's leaf by its port 5, to spine00-00 and over the cable.
            assertThat(folder.resolve("writes.log")).content().contains("\"address\":\"0,1,6,", "\"outcome\":\"done\"");
        }
    }

    @Test
    void theHostsCutOffAreThoseThatOpenSmCannotRouteTo() throws Exception {
        Random random = new Random(18);
        Path topology = Lab.fatTree(folder, 24, 8);
        Path roots = Files.write(
                folder.resolve("roots"),
                Pattern.compile("(?m)^Switch.*\"S-(\\w+)\".*spine")
                        .matcher(Files.readString(topology))
                        .results()
                        .map(root -> "0x" + root.group(1))
                        .toList());
        try (Lab lab = new Lab(topology, "--opensm=-R updn -a " + roots)) {
            JsonNode whole = lab.ibscope("topology", "--json").json();
            Path saved = Files.writeString(folder.resolve("whole.json"), whole.toString());
            List<JsonNode> ends = whole.get("links")
                    .valueStream()
                    .flatMap(link -> Stream.of(link.get("a"), link.get("b")))
                    .toList();
            Map<String, String> hostLids = ends.stream()
                    .filter(end -> end.get("description").asText().startsWith("node"))
                    .collect(Collectors.toMap(
                            end -> end.get("guid").asText(),
                            end -> end.get("lid").asText()));
            // This host's own leaf stays whole, since the judge looks from there.
            List<JsonNode> leafPorts = ends.stream()
                    .filter(end -> end.get("description").asText().matches("leaf000[0-4]"))
                    .toList();
            int cut = 0;
            for (int round = 0; round < 4; round++) {
                String spine = "spine00-0" + random.nextInt(4), leaf = "leaf000" + random.nextInt(5);
                List<JsonNode> cables = leafPorts.stream()
                        .filter(end -> random.nextInt(10)
                                < (end.get("description").asText().equals(leaf)
                                                && end.get("port").asInt() > 4
                                        ? 8
                                        : 1))
                        .toList();
                List<Object> words = new ArrayList<>(List.of("impact", "--json", "--from", saved, spine));
                cables.forEach(
                        end -> words.addAll(List.of(end.get("description").asText(), end.get("port"))));
                List<String> predicted =
                        InProcess.ibscope(words.toArray()).json().get("cutOff").findValuesAsText("guid");
                List<String> out = Stream.concat(
                                cables.stream(),
                                ends.stream()
                                        .filter(end ->
                                                end.get("description").asText().equals(spine)))
                        .map(end -> "\"S-" + end.get("guid").asText().substring(2) + "\"[" + end.get("port") + "]")
                        .toList();
                out.forEach(port -> lab.console("Unlink " + port));
                awaitUnrouted(lab, hostLids, predicted);
                cut += predicted.size();
                out.forEach(port -> lab.console("ReLink " + port));
                awaitUnrouted(lab, hostLids, List.of());
            }
            assertThat(cut).isGreaterThan(8);
        }
    }

    /** A host has a route if the C smpquery reaches it by its LID. OpenSM needs a moment to reroute. */
    private static void awaitUnrouted(Lab lab, Map<String, String> lids, List<String> expected) {
        Set<String> wanted = expected.stream().map(lids::get).collect(Collectors.toSet());
        Set<String> unrouted;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        do {
            unrouted = Set.copyOf(lab.script(
                            "iblab",
                            "run",
                            "sh",
                            "-c",
                            // The lab's client can hang while OpenSM reroutes. That answer matches nothing, so it is
                            // asked again.
                            "for lid in $0; do timeout -s KILL 10 smpquery -t 20 nodeinfo $lid >/dev/null 2>&1; case $? in 0) ;; 137) echo hung; exit;; *) echo $lid;; esac; done",
                            String.join(" ", lids.values()))
                    .out()
                    .lines()
                    .toList());
        } while (!unrouted.equals(wanted) && System.nanoTime() < deadline);
        assertThat(unrouted).isEqualTo(wanted);
    }

    @Test
    void aJobsAdapterNeedsForceAndSoDoesASilentSlurm() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 8))) {
            Map<String, String> own = Map.of(
                    "IBSCOPE_STATE", folder.toString(), "PATH", environment().get("PATH"));
            Object[] isolate = {"isolate", "node00003", 1, "--reason", "test", "--yes"};
            squeue("echo '4711|node[00002-00003]'");
            assertThat(lab.ibscopeWith(own, isolate).expect(1).err()).contains("job 4711");
            squeue("echo 'Unable to contact slurm controller' >&2; exit 1");
            assertThat(lab.ibscopeWith(own, isolate).expect(3).err()).contains("Unable to contact");
            assertThat(folder.resolve("writes.log")).doesNotExist();
            squeue("echo 'squeue: fatal: Could not establish a configuration source' >&2; exit 1");
            lab.ibscopeWith(own, isolate).expect(0);
        }
    }
}
