package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.itests.InProcess.ibscope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line, on the simulator. What concerns the launcher runs as a process, and the rest in-process. */
class CommandLineIT {
    @TempDir
    Path folder;

    @Test
    void theDemoReportsItsPlantedFaults() {
        assertThat(Outcome.ibscope("--demo", "check").expect(1).out())
                .startsWith("3 errors and 5 warnings in 10 switches, 96 CAs, 192 cables, seen from sim0 port 1.")
                .contains("leaf05 port 7 <-> node071 mlx5_0 port 1", "Advice: ");
        assertThat(ibscope("--demo", "check", "--json").expect(1).findings())
                .containsExactly(
                        "ber spine01:12 leaf03:24",
                        "error-counters leaf05:7 node071:1",
                        "fans spine04:0",
                        "optics leaf04:3 node051:1",
                        "error-counters spine03:2 leaf01:30",
                        "link-speed leaf04:10 node058:1",
                        "link-width spine02:7 leaf02:27",
                        "firmware node033:0");
    }

    @Test
    void anUnreadPartWinsOverFindings() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), "# one hung host\ndead node020\n");
        Outcome outcome = Outcome.ibscope("--demo", "--faults", faults, "--timeout=5", "check", "--json")
                .expect(3);
        assertThat(outcome.findings()).contains("unreachable leaf02:4").hasSize(9);
        assertThat(outcome.json().get("complete").asBoolean()).isFalse();

        Path saved = Files.writeString(
                folder.resolve("part.topo"),
                ibscope("--demo", "--faults", faults, "--timeout=5", "topology", "--format", "ibnetdiscover")
                        .expect(3)
                        .out());
        assertThat(ibscope("topology", saved).expect(3).err()).contains("leaf02 port 4");
        ibscope("--demo", "--faults", faults, "--timeout=5", "ibnetdiscover", "--cache", folder.resolve("cache"))
                .expect(0);
        assertThat(ibscope("topology", folder.resolve("cache")).expect(3).err()).contains("leaf02 port 4");
        assertThat(ibscope("--sim", saved, "check").expect(3).err()).contains("part of a fabric");
    }

    @Test
    void aSnapshotGivesTheLiveAnswerHoldsNoKeyAndItsFindingsCanBeAccepted() throws IOException {
        Path snapshot = folder.resolve("snapshot");
        Path faults = Files.writeString(folder.resolve("faults"), "mkey switches 0x5ec2e75ec2e7\n");
        Outcome live = ibscope(
                        "--demo",
                        "--faults",
                        faults,
                        "shell",
                        "-c",
                        "snapshot -y 0x5ec2e75ec2e7 --routes " + snapshot + "; check -y 0x5ec2e75ec2e7 --routes --json")
                .expect(1);
        assertThat(snapshot).content().doesNotContain("5ec2e75ec2e7");
        Outcome saved = ibscope("check", "--from", snapshot, "--json").expect(1);
        assertThat(saved.findings()).isEqualTo(live.findings());
        assertThat(saved.json().get("checks")).isEqualTo(live.json().get("checks"));

        Path accepted = Files.writeString(folder.resolve("accepted"), saved.out());
        assertThat(ibscope("check", "--from", snapshot, "--accept", accepted)
                        .expect(0)
                        .out())
                .startsWith("No faults found")
                .contains("accepted 8 findings");
    }

    @Test
    void helpListsTheCommandsAndEachReplacementIsInCompat() throws IOException {
        String help = Outcome.ibscope("--help").expect(0).out();
        assertThat(help).contains("\n  check ", "\n  shell ", "\n  topology ");
        List<String> replacements = help.substring(help.indexOf("In place of"))
                .lines()
                .skip(1)
                .map(line -> line.strip().split(" ")[0])
                .toList();
        try (Stream<Path> compat = Files.list(Outcome.HOME.resolve("compat"))) {
            assertThat(compat.map(link -> link.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(replacements);
        }
        assertThat(Outcome.ibscope("--version").expect(0).out()).matches("ibscope \\d+\\.\\d+\\.\\d+.*\n");
        assertThat(Outcome.run(
                                Map.of(
                                        "IBSCOPE_SIM",
                                        Lab.FILES.resolve("mixed.topo").toString()),
                                Outcome.HOME.resolve("compat/ibrouters"))
                        .expect(0)
                        .out())
                .contains("gateway01");
    }

    @ParameterizedTest
    @CsvSource({
        "nosuch, no command 'nosuch'",
        "--nosuch check, no option '--nosuch'",
        "--timeout 0 check, '0'",
        "--sim none.topo check, none.topo: no such file",
        "--demo check --nosuch, --nosuch",
        "--demo check -C mlx9, mlx9",
        "topology /, directory",
        "--demo check --only cables, no check 'cables'",
        "--demo topology --format png, png"
    })
    void badUsageExitsTwoAndNamesItsCause(String line, String cause) {
        assertThat(Outcome.ibscope((Object[]) line.split(" ")).expect(2).err()).contains(cause);
    }

    @Test
    void withoutTheLibraryItSaysSoAndDoesNotSimulate() {
        Outcome outcome = Outcome.run(Map.of("IBSCOPE_UMAD_LIBRARY", "/no/such/library.so"), Outcome.IBSCOPE, "check")
                .expect(3);
        assertThat(outcome.err()).contains("libibumad3", "--demo");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void theShellPrintsWhatTheOneShotCommandDoes() {
        assertThat(Outcome.ibscope("--demo", "shell", "-c", "ib:smpquery -D nodeinfo 0,1")
                        .expect(0)
                        .out())
                .isEqualTo(Outcome.ibscope("--demo", "smpquery", "-D", "nodeinfo", "0,1")
                        .expect(0)
                        .out())
                .contains("Switch");
    }

    @Test
    void aScriptKeepsItsArgumentsAsTypedAndItsWorstStatus() throws IOException {
        Path script = Files.writeString(
                folder.resolve("script"),
                "# LID 010 is octal\r\nsmpquery nd 010\r\nib:sim dead leaf04\r\nsmpquery -t 5 nd 8\r\nibswitches -t 5 | grep leaf05\r\nibswitches -t 5 | wc -l\r\n");
        assertThat(Outcome.ibscope("--demo", "shell", script).expect(255).out())
                .matches("Node Description:\\.+leaf04\nSwitch.* \"leaf05\" .*\n\\s*9\\s*\n");
        Files.writeString(script, "sminfo\n\nnosuch\nibstat\n");
        Outcome stopped = ibscope("--demo", "shell", script).expect(2);
        assertThat(stopped.err()).contains("script, line 3", "nosuch");
        assertThat(stopped.out()).contains("SMINFO_MASTER").doesNotContain("sim0");
    }

    @Test
    void everyToolTakesJson() throws IOException {
        List<String> lines = List.of(
                "ibnetdiscover",
                "ibnetdiscover -S",
                "iblinkinfo",
                "ibnodes",
                "ibstat",
                "ibaddr",
                "sminfo",
                "smpdump 1 0x11",
                "smpquery pi 1 1",
                "smpquery pie 1 1",
                "smpquery nd 1",
                "smpquery pkeys 1",
                "smpquery sl2vl 1 1",
                "smpquery vlarb 1 1",
                "smpquery gi 1",
                "saquery -c",
                "saquery LR 1",
                "perfquery -x 1 1",
                "perfquery -c 1 1",
                "sample 1 1",
                "counters --top 1",
                "ibqueryerrors -D 0",
                "ibroute 1",
                "ibroute -M 1",
                "dump_fts -n 1 2",
                "ibtracert 11 90",
                "ibtracert -m 0xc000 11 90",
                "ibfindnodesusing leaf01 21",
                "routes");
        String out = ibscope("--demo", "shell", "-c", String.join(" --json; ", lines) + " --json")
                .expect(0)
                .out();
        assertThat(new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(out)
                        .readAll())
                .hasSameSizeAs(lines)
                .allMatch(json -> json.get("schema").asInt() == 1);
    }

    @Test
    void whatTheLabCannotCarryWorksOnTheSimulator() {
        String out = ibscope(
                        "--demo",
                        "shell",
                        "-c",
                        "smpquery -c nd 5 0,2; iblinkinfo -G 0x0c42a10300e003a0; sim mkey leaf06 7; smpquery -y 7 -K pi 10; sminfo -p 1 11 4")
                .expect(0)
                .out();
        assertThat(out)
                .contains(
                        "node002",
                        "CA: node058 mlx5_0:",
                        "8   10[  ] \"leaf04\" ( Could be 53.125 Gbps)",
                        "Mkey:............................0x0000000000000007",
                        "SMINFO_MASTER");
    }

    @Test
    void theShellRefusesEndlessInput() {
        assertThat(Outcome.run(Map.of(), "sh", "-c", "\"$0\" --demo shell </dev/zero", Outcome.IBSCOPE)
                        .expect(2)
                        .err())
                .contains("standard input, line 1: it is longer than");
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
}
