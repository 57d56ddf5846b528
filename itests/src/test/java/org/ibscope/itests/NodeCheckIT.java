package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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

/** node-check on the simulator, on a made-up sysfs, in the lab, and with a real Slurm. */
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

    private Outcome onHost(Path host, Object... options) {
        Lab.require("unshare -m true", "a made-up sysfs needs root");
        Lab.require("ldconfig -p | grep libibumad.so.3", "this test needs: apt-get install libibumad3");
        return Outcome.run(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Stream.concat(
                                Stream.of(Lab.FILES.resolve("host-mock"), host, Outcome.IBSCOPE, "node-check"),
                                Stream.of(options))
                        .toArray());
    }

    private Path host(String... lines) throws IOException {
        return Files.write(folder.resolve("made-up.host"), List.of(lines));
    }

    private Outcome inPod(String... lines) throws IOException {
        Path faults = faults(Stream.concat(Stream.of("attach \"gpu002 mlx5_0\" 1"), Stream.of(lines))
                .toArray(String[]::new));
        return InProcess.ibscope("--sim", CASES.resolve("pod.topo"), "--timeout", 20, "--faults", faults, "node-check");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            named-port-down | --hca mlx5_0,mlx5_1               | 1 | IB FAULT: mlx5_1 port 1 is down
            ethernet-mode   | --hca mlx5_0,mlx5_1               | 1 | IB FAULT: mlx5_1 is in Ethernet mode
            ethernet-mode   | --adapters 2                      | 1 | 1 of 2 ports Active: mlx5_1 is in Ethernet mode
            vf-hides-port   | --adapters 2                      | 1 | 1 of 2 ports Active: mlx5_1 port 1 is down
            stuck-counter   | --adapters 2                      | 3 | stuck at the maximum, so new flaps cannot be seen
            pcie            | --adapters 2                      | 1 | mlx5_1: its PCIe link runs at x4, but mlx5_0's runs at x16
            no-partition    | --adapters 2 --expect-pkey 0x8001 | 1 | IB FAULT: mlx5_1 port 1 lacks partition 0x8001
            vf-noguid       | --adapters 1                      | 1 | mlx5_0 port 1 has no GUID
            stuck-init      | --adapters 2                      | 1 | mlx5_1 port 1 has a link, but no subnet manager
            """)
    void eachBadHostIsToldWithItsCause(String name, String options, int status, String text) {
        assertThat(onHost(CASES.resolve("hosts/" + name + ".host"), (Object[]) options.split(" "))
                        .expect(status)
                        .out())
                .hasLineCount(1)
                .contains(text);
    }

    @Test
    void aHealthyHostPassesFromSysfsAloneAndAFlapOutlastsTheRun() throws IOException {
        String others = """
                mlx4_0/1 umad=no pcie=8,16 type=MT4099
                mlx4_0/2 state=1:_DOWN phys=2:_Polling type=MT4099
                mlx5_1 layer=Ethernet
                mlx5_2 vpd=SMDL=SW_MNG rate=100_Gb/sec_(2X_HDR)
                mlx5_3 cap=0xa751ec48 guid=0002:c903:0020:0001 rate=800_Gb/sec_(4X_XDR)
                smi0 guid=0002:c903:0020:0001 rate=200_Gb/sec_(1X_XDR) counters=none
                mlx5_4 vf=x type=MT4126 counters=na""";
        assertThat(onHost(host("mlx5_0 symbol_error=1", others)).expect(0).out())
                .startsWith("IB OK: 4 ports Active at 4xNDR and 4xXDR (only sysfs");
        assertThat(onHost(host("mlx5_0 symbol_error=2 link_downed=2", others))
                        .expect(1)
                        .out())
                .startsWith("IB FAULT: mlx5_0 port 1 counts LinkDownedCounter +2 (");
        assertThat(onHost(host("mlx5_0 symbol_error=2 link_downed=2", others))
                        .expect(1)
                        .out())
                .contains("must stay quiet");
        onHost(folder.resolve("made-up.host"), "--forget").expect(0);
    }

    @Test
    void whatCannotBeReadOrKeptIsUnknown() throws IOException {
        Files.createDirectory(folder.resolve("node-check.json"));
        JsonNode json = onHost(
                        host("mlx5_0", "mlx5_1 counters=na", "mlx5_2 counters=none", "mlx5_3 gone=yes"), "--json")
                .expect(3)
                .json();
        assertThat(json.get("unread").findValuesAsText("message"))
                .satisfiesExactly(
                        text -> assertThat(text)
                                .isEqualTo(
                                        "2 ports (mlx5_1 port 1, mlx5_2 port 1): its driver shows no error counters"),
                        text -> assertThat(text).startsWith("the next run cannot see errors grow"),
                        text -> assertThat(text).startsWith("mlx5_3 cannot be read"));
        assertThat(json.get("checks")
                        .valueStream()
                        .map(check -> check.get("id").asText() + " "
                                + check.get("status").asText()))
                .contains("error-counters unproven", "missing-adapter unproven", "link-width passed", "ber skipped");
    }

    @Test
    void threeCablesAreBadAtTheSwitchsEnd() {
        JsonNode json = ibscope(
                        "--sim",
                        CASES.resolve("pod.topo"),
                        "--faults",
                        CASES.resolve("switch-end.faults"),
                        "node-check",
                        "--adapters",
                        8,
                        "--json")
                .expect(1)
                .json();
        assertThat(json.get("findings").findValuesAsText("check")).containsExactly("error-counters", "ber", "optics");
        assertThat(json.get("summary").asText()).contains("leaf13 port 2", "leaf14 port 2", "leaf15 port 2");
    }

    @Test
    void onlyItsOwnCablesCountAtTheSwitch() throws IOException {
        inPod(
                        "ber leaf14 3 symbol 1e-10",
                        "fan leaf14 1 0",
                        "heat leaf14 120",
                        "pcie all 4 8",
                        "ber-counters leaf13 2 cleared")
                .expect(0);
        assertThat(inPod("rate leaf13 2 2xNDR", "rate leaf14 2 4xHDR").expect(1).out())
                .contains("runs at 2x, though both ends can do 4x", "both ends and the cable can do NDR");
        assertThat(inPod("dead leaf13", "vskey leaf14 5").expect(3).out())
                .contains("the other end could not be read", "No answer to GeneralInfo");
        assertThat(inPod("pkey all limited").out()).contains("partitions hide it");
    }

    @Test
    void aPortThatHoldsAModuleIsExpectedToBeUp() throws IOException {
        assertThat(inPod("pull leaf13 2").expect(0).out()).startsWith("IB OK: 7 ports");
        assertThat(ibscope(
                                "--sim",
                                CASES.resolve("pod.topo"),
                                "--faults",
                                faults("attach \"gpu002 mlx5_0\" 1"),
                                "shell",
                                "-c",
                                "ibportstate leaf13 2 disable; node-check")
                        .out())
                .contains("IB FAULT: sim2 port 1 is down");
    }

    @Test
    void inTheLabItAsksOnlyItselfAndItsLeaf() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 64, 8))) {
            Map<String, String> state = Map.of("IBSCOPE_STATE", folder.toString());
            JsonNode cable = lab.ibscope("topology", "--json", "--nodes", "node00063")
                    .expect(0)
                    .json()
                    .at("/links/0");
            JsonNode leaf = cable.get("a");
            lab.ibregs("fit", leaf.get("lid"), "quantum");
            lab.ibregs("fit", cable.at("/b/lid"), "connectx6");
            Path trace = folder.resolve("trace");
            assertThat(lab.ibscopeWith(
                                    Map.of("IBLAB_TRACE", trace.toString(), "IBSCOPE_STATE", folder.toString()),
                                    "--profile",
                                    "node",
                                    "node-check",
                                    "--expect-speed",
                                    "EDR")
                            .expect(0)
                            .out())
                    .isEqualTo("IB OK: 1 port Active at 4xEDR\n");
            // Time, send or recv, TID, class, method, attribute, modifier and node.
            List<String[]> sent = Files.readAllLines(trace).stream()
                    .map(line -> line.split(" +", -1))
                    .filter(words -> words[1].equals("send"))
                    .toList();
            assertThat(sent).hasSizeBetween(20, 50).allMatch(words -> words[4].matches("(0x)?0?1"), "a Get");
            assertThat(sent.stream()
                            .map(words -> Integer.parseInt(words[3].replace("0x", ""), 16))
                            .distinct())
                    .containsOnly(0x81, 0x04, 0x0a);
            assertThat(sent.stream().map(words -> words[7]).distinct())
                    .as("two routes and two LIDs")
                    .hasSizeLessThanOrEqualTo(4);

            Path library = folder.resolve("no-smps.so");
            Outcome.run(Map.of(), "gcc", "-shared", "-fPIC", "-o", library, Lab.FILES.resolve("no-smps.c"))
                    .expect(0);
            assertThat(lab.script(
                                    "iblab",
                                    "run",
                                    "sh",
                                    "-c",
                                    "LD_PRELOAD=$0:$LD_PRELOAD exec $1 node-check",
                                    library,
                                    Outcome.IBSCOPE)
                            .out())
                    .startsWith("IB OK: 1 port Active")
                    .contains("sends no SMPs");

            lab.console("PerformanceSet \"S-%s\"[%s] PortCounters.SymbolErrorCounter=500"
                    .formatted(leaf.get("guid").asText().substring(2), leaf.get("port")));
            lab.ibregs(
                    "plant",
                    leaf.get("lid"),
                    leaf.get("port"),
                    "PDDR.module_info",
                    "module_info_ext=1",
                    "rx_power_lane2=37");
            assertThat(lab.ibscopeWith(state, "node-check", "--json")
                            .expect(1)
                            .json()
                            .get("findings")
                            .findValuesAsText("check"))
                    .containsExactly("error-counters", "optics");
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
                        "missing-adapter", "error-counters", "link-speed", "link-width", "cabling", "cabling", "pcie");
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
            Outcome.run(client, "scontrol", "update", "NodeName=node058", "State=DRAIN", "Reason=bad DIMM")
                    .expect(0);
            Map<String, String> asSlurmd = Map.of("SLURM_CONF", client.get("SLURM_CONF"), "SLURMD_NODENAME", "node058");
            assertThat(Outcome.run(asSlurmd, prolog).expect(1).err()).contains("keeps its reason");
            assertThat(Outcome.run(client, "sinfo", "-h", "-o", "%E").out()).isEqualTo("bad DIMM\n");
            assertThat(slurm.stop()).isIn(0, 143);
        }
    }
}
