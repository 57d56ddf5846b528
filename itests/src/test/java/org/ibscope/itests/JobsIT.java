package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions about a job's hosts: on the simulator, in the lab, and with a real Slurm. */
class JobsIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    @TempDir
    Path folder;

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray());
    }

    private Outcome inService(Object... arguments) {
        return ibscope(Stream.concat(Stream.of("--socket", folder.resolve("socket")), Stream.of(arguments))
                .toArray());
    }

    private Background serve(Path faults) throws IOException {
        return new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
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
                1);
    }

    private Path faults(String... lines) throws IOException {
        return Files.write(Files.createTempFile(folder, "faults", ""), List.of(lines));
    }

    private static List<String> suspects(Outcome explained) {
        return explained
                .json()
                .get("suspects")
                .valueStream()
                .map(suspect -> suspect.get("message").asText())
                .toList();
    }

    @Test
    void onlyFaultsOnThePathsAreReportedAndTheStatusFollows() throws IOException {
        Path dead = faults("dead leaf06", "pull leaf03 21");
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--timeout",
                                20,
                                "--faults",
                                dead,
                                "check",
                                "--json",
                                "--nodes",
                                "NODE00[1-4].example.org")
                        .expect(0)
                        .findings())
                .isEmpty();
        assertThat(InProcess.ibscope(
                                "--demo",
                                "--timeout",
                                20,
                                "--faults",
                                dead,
                                "check",
                                "--json",
                                "--nodes",
                                "node[033,058]",
                                "--only",
                                "uplinks,link-speed,link-width,unreachable")
                        .expect(1)
                        .findings())
                .containsExactly("link-speed leaf04:10 node058:1", "uplinks leaf03:21");
        assertThat(suspects(InProcess.ibscope(
                                        "--demo", "explain", "--json", "--window", 0.2, "--nodes", "node[017-064]")
                                .expect(1))
                        .get(0))
                .contains("runs at 2x");
        InProcess.ibscope(
                        "--demo",
                        "--faults",
                        faults("counter node002 1 SymbolErrorCounter=3"),
                        "explain",
                        "--window",
                        0.1,
                        "--nodes",
                        "node00[1-2]")
                .expect(0);
        Path hosts = Files.writeString(folder.resolve("hosts"), "# mine\nnode001 slots=8\n\nnode002:8\n");
        assertThat(InProcess.ibscope("--demo", "topology", "--json", "--nodes", "@" + hosts)
                        .expect(0)
                        .census())
                .isEqualTo(Map.of("switch", 1L, "ca", 2L, "4xHDR", 2L));
        for (String command : List.of("counters", "cables")) {
            assertThat(InProcess.ibscope("--demo", command, "--json", "--nodes", "@" + hosts)
                            .expect(0)
                            .json()
                            .get("ports"))
                    .hasSize(4);
        }
        assertThat(InProcess.ibscope("--demo", "topology", "--format", "slurm", "--nodes", "node00[1-2]")
                        .expect(0)
                        .out())
                .contains("Nodes=node[001-002]")
                .doesNotContain("leaf02");
        assertThat(InProcess.ibscope("--demo", "check", "--nodes", "nde001")
                        .expect(2)
                        .err())
                .contains("the nearest is node001");
        assertThat(InProcess.ibscope(
                                "--sim",
                                CASES.resolve("xdr-planes.topo"),
                                "explain",
                                "--window",
                                0.1,
                                "--nodes",
                                "@" + Files.writeString(hosts, "gpu[1-3]"))
                        .expect(0)
                        .out())
                .contains("nothing in the fabric explains it");
    }

    @Test
    void pathsFollowTheRailsUnlessAdaptersOfTwoAreNamed() throws IOException {
        Path pod = CASES.resolve("pod.topo");
        Path narrow = faults(Stream.iterate(33, port -> port + 1)
                .limit(8)
                .map(port -> "rate leaf13 " + port + " 1xNDR")
                .toArray(String[]::new));
        Path ends = Files.writeString(folder.resolve("ends"), "fe80::a088:c203:10:510\ngpu006 mlx5_5 slots=8\n");
        InProcess.ibscope("--sim", pod, "--faults", narrow, "explain", "--nodes", "gpu[005-008]", "--window", 1)
                .expect(0);
        assertThat(InProcess.ibscope("--sim", pod, "--faults", narrow, "explain", "--nodes", "@" + ends, "--window", 1)
                        .expect(1)
                        .out())
                .contains("gpu005:mlx5_4,gpu006:mlx5_5", "leaf13");
        Path pairs = Files.writeString(
                folder.resolve("pairs"), "gpu005 mlx5_4,fe80::a088:c203:10:610\n0xa088c20300100510 gpu007:mlx5_4\n");
        assertThat(InProcess.ibscope("--sim", pod, "ibtracert", "--ports-file", pairs)
                        .expect(0)
                        .out())
                .contains("gpu006 mlx5_4", "gpu007 mlx5_4");
    }

    @Test
    void aPlanSaysWhereAnAbsentHostBelongs() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.topo"),
                InProcess.ibscope("--demo", "ibnetdiscover").out());
        assertThat(suspects(InProcess.ibscope(
                                "--demo",
                                "--faults",
                                faults("pull node002 1"),
                                "explain",
                                "--json",
                                "--window",
                                0.1,
                                "--nodes",
                                "node00[1-2]",
                                "--plan",
                                plan)
                        .expect(1)))
                .containsExactly("node002: its link is down, at leaf01 port 2");
    }

    @Test
    void thePastIsExplainedAfterARestartToo() throws Exception {
        Instant began;
        try (Background service = serve(faults())) {
            service.text("api/v1/status");
            began = Instant.now();
            // node056 takes in too much from node020. That backs up onto the cable which the job on node[049,081] needs
            // too.
            inService(
                            "shell",
                            "-c",
                            "sim counter leaf04 8 PortXmitWait=0+9000000/s; sim counter spine01 13 PortXmitWait=0+5000000/s; sim counter node020 1 PortXmitData=0+6000000000/s;"
                                    + " sim counter node090 1 SymbolErrorCounter=0+500/s; sim pull node003 1")
                    .expect(0);
            service.await(
                    () -> service.text("api/v1/events"),
                    text -> text.contains("link-down") && text.contains("node090"));
            inService("sim", "plug", "node003", 1).expect(0);
            service.await(() -> service.text("api/v1/events"), text -> text.contains("link-up"));
            assertThat(service.stop()).isZero();
        }
        Instant stopped = Instant.now();
        // Long enough to be a break in the history.
        Thread.sleep(5000);
        try (Background service = serve(faults())) {
            service.text("api/v1/status");
            Path page = folder.resolve("job.html");
            assertThat(suspects(
                            inService("explain", "--json", "--since", began, "--nodes", "node[049,081]", "--html", page)
                                    .expect(1)))
                    .singleElement()
                    .asString()
                    .contains("began at leaf04 port 8", "spine01 port 13", "someone else's", "node020");
            assertThat(PageContent.of(page))
                    .contains("\"jobAdapters\":[\"0x", "The hosts asked about", "in 34 cables on these hosts");
            assertThat(suspects(inService("explain", "--json", "--since", began, "--nodes", "node[089-090]")
                            .expect(1)))
                    .singleElement()
                    .asString()
                    .contains("node090", "SymbolErrorCounter");
            assertThat(inService("explain", "--since", began, "--nodes", "node[002-003]")
                            .expect(1)
                            .out())
                    .contains("1 suspect.", "went down", "Hosts: node003");
            String lid = inService("ibnetdiscover").out().replaceFirst("(?s).*?\"node003 [^\"]*\" lid (\\d+).*", "$1");
            Path log = Files.writeString(folder.resolve("job.out"), """
                    %s [node004:7:0:7] ib_mlx5_log.c:177  Transport retry count exceeded on mlx5_0:1/IB (synd 0x15 vend 0x81 hw_synd 0/0)
                    [node004:7:0:7] ib_mlx5_log.c:177  DCI QP 0x9 wqe[2]: SEND s-e [rqpn 0x7 rlid %s] [inl len 26]
                    """.formatted(stopped, lid));
            assertThat(inService("explain", "--log", log).out())
                    .containsPattern(
                            "1\\. .* node003 .*: went down at .*, and the job failed \\d+ s later. Victims: node004");
            assertThat(inService("explain", "--since", began, "--nodes", "node[004-005]")
                            .expect(0)
                            .out())
                    .contains("nothing in the fabric explains it", "Looked at");
            assertThat(inService(
                                    "explain",
                                    "--since",
                                    stopped.plusSeconds(4),
                                    "--until",
                                    stopped.plusSeconds(5),
                                    "--nodes",
                                    "node004")
                            .expect(3)
                            .out())
                    .contains("does not cover");
            inService("sim", "pull", "node010", 1).expect(0);
            service.await(
                    () -> inService("explain", "--since", "1s", "--nodes", "node[009-010]")
                            .out(),
                    text -> text.contains("was down all that time"));
            assertThat(inService("check", "--nodes", "node010").expect(1).out())
                    .contains("ERROR absent-host: node010: its link is down, at leaf01 port 10");
            assertThat(inService("explain", "--at", "3h", "--nodes", "node004")
                            .expect(3)
                            .out())
                    .contains("the history does not cover");
            assertThat(inService("events", "--type", "link", "--nodes", "node003")
                            .expect(0)
                            .out())
                    .contains("link-down");
            assertThat(inService("events", "--type", "link", "--nodes", "node004")
                            .expect(0)
                            .out())
                    .isEmpty();
        }
    }

    @Test
    void theCablesAreThoseThatIbtracertWalks() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 64, 8))) {
            JsonNode named = lab.ibscope("topology", "--json", "--nodes", "node000[00,02,07,21,40,63]")
                    .expect(0)
                    .json();
            Set<String> hosts = named.get("nodes")
                    .valueStream()
                    .filter(node -> node.get("type").asText().equals("ca"))
                    .map(node -> node.get("guid").asText())
                    .collect(Collectors.toSet());
            List<String> lids = named.get("links")
                    .valueStream()
                    .flatMap(link -> Stream.of(link.get("a"), link.get("b")))
                    .filter(end -> hosts.contains(end.get("guid").asText()))
                    .map(end -> end.get("lid").asText())
                    .toList();
            assertThat(lids).hasSize(6);
            String traces = lab.script(
                            "iblab",
                            "run",
                            "sh",
                            "-c",
                            "for a in $0; do for b in $0; do ibtracert $a $b; done; done",
                            String.join(" ", lids))
                    .out();
            // Each hop names the port that it enters, and each cable is entered at one end at least.
            Set<String> entered = Pattern.compile("-> \\w+ port \\{\\w+}\\[(\\d+)].*\"(.*)\"")
                    .matcher(traces)
                    .results()
                    .map(hop -> hop.group(2) + ":" + hop.group(1))
                    .collect(Collectors.toSet());
            List<List<String>> cables = lab.ibscope(
                            "explain", "--json", "--window", 0.1, "--nodes", "node000[00,02,07,21,40,63]")
                    .json()
                    .at("/paths/cables")
                    .valueStream()
                    .map(cable -> cable.get("ports")
                            .valueStream()
                            .map(end -> end.get("description").asText() + ":" + end.get("port"))
                            .toList())
                    .toList();
            assertThat(cables)
                    .hasSize(named.get("links").size())
                    .hasSizeGreaterThan(20)
                    .allMatch(ends -> ends.stream().anyMatch(entered::contains));
            assertThat(cables.stream().flatMap(List::stream)).containsAll(entered);
        }
    }

    @Test
    void slurmResolvesAJobAndLoadsTheBlocks() throws Exception {
        Lab.require(
                "test $(id -u) = 0 && command -v slurmctld slurmd sbatch munged && test -e ${IBLAB_SLURM:-/tmp/iblab-slurm}/installed",
                "Slurm needs root, and: apt-get install slurmctld slurmd slurm-client munge; itests/lab/slurm install");
        Map<String, String> client =
                Map.of("SLURM_CONF", folder.resolve("slurm/slurm.conf").toString());
        try (Background slurm = new Background(
                Lab.ENVIRONMENT, Lab.FILES.resolve("slurm"), "run", folder.resolve("slurm"), "node058", "/bin/true")) {
            String job = Outcome.run(client, "sbatch", "--parsable", "-o", "/dev/null", "--wrap", "sleep 600")
                    .expect(0)
                    .out()
                    .strip();
            slurm.await(
                    () -> Outcome.run(client, "squeue", "-h", "-o", "%T").out(), state -> state.contains("RUNNING"));
            assertThat(Outcome.run(client, Outcome.IBSCOPE, "--demo", "explain", "--job", job)
                            .expect(1)
                            .out())
                    .contains("job " + job + " on node058", "1. leaf04 port 10");
            Outcome.run(client, "scancel", job).expect(0);
            // slurmd does not end while it cleans up after a job.
            slurm.await(() -> Outcome.run(client, "squeue", "-h").out(), String::isEmpty);
            assertThat(slurm.stop()).isIn(0, 143);
        }
        Path blocks = Files.writeString(
                folder.resolve("blocks.conf"),
                InProcess.ibscope("--demo", "topology", "--format", "slurm-block")
                        .expect(0)
                        .out());
        assertThat(Outcome.run(Lab.ENVIRONMENT, Lab.FILES.resolve("slurm"), "blocks", folder.resolve("new"), blocks)
                        .expect(0)
                        .out())
                .containsPattern("BlockName=leaf02 .*node\\[017-032]");
    }
}
