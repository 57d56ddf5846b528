package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** --record and --replay. */
class ReplayIT {
    private static final Path TWO_SUBNETS = Outcome.ROOT.resolve("itests/cases/two-subnets.topo");

    @TempDir
    Path folder;

    private Path capture;

    @BeforeEach
    void name() {
        capture = folder.resolve("run.pcapng");
    }

    private Outcome record(String faults, Object... words) throws IOException {
        Path file = Files.writeString(folder.resolve("faults"), faults);
        return InProcess.ibscope(Stream.concat(Stream.of("--faults", file, "--record", capture), Stream.of(words))
                .toArray());
    }

    private Outcome replay(Object... words) {
        return InProcess.ibscope(
                Stream.concat(Stream.of("--replay", capture), Stream.of(words)).toArray());
    }

    @Test
    void timeoutsAndRatesAreAsRecordedWhateverTheRoutesAndTheClock() throws IOException {
        Outcome live = record(
                        "dead oss2\ncounter oss1 1 SymbolErrorCounter=0+900/s\n",
                        "--sim",
                        TWO_SUBNETS,
                        "--timeout",
                        100,
                        "check",
                        "--json",
                        "--routes",
                        "--window",
                        "0.2")
                .expect(3);
        // It would never end if it waited. One SMP at a time takes other routes.
        Outcome again = replay("--timeout", 3_600_000, "check", "--json", "--routes", "--window", "0.1", "-o", 1)
                .expect(3);
        assertThat(again.findings()).isEqualTo(live.findings()).anyMatch(each -> each.startsWith("unreachable"));
        assertThat(again.json().get("checks").findValues("status"))
                .isEqualTo(live.json().get("checks").findValues("status"));
        assertThat(again.json().get("findings").findValuesAsText("message"))
                .containsAll(live.json().get("findings").findValuesAsText("message").stream()
                        .filter(message -> !message.contains("No answer"))
                        .toList());
    }

    @Test
    void severalSubnetsAndTheAdministratorsTables() throws IOException {
        Outcome live =
                record("counter oss1 1 SymbolErrorCounter=5000\n", "--sim", TWO_SUBNETS, "--source", "sa", "check");
        assertThat(live.out()).contains("== Subnet sim1 ==", "oss1");
        assertThat(replay("--source", "sa", "check")).isEqualTo(live);
    }

    @Test
    void whatWasNotRecordedIsUnreadAndAWriteIsRefused() throws IOException {
        record("", "--sim", TWO_SUBNETS, "topology").expect(0);
        Outcome check =
                replay("check", "--json", "--only", "error-counters,ber").expect(3);
        assertThat(check.out()).contains("it was not recorded");
        assertThat(check.json().get("checks").findValuesAsText("status"))
                .contains("unproven")
                .doesNotContain("passed");
        record("", "--sim", TWO_SUBNETS, "ibportstate", "-D", "0,1", 2, "disable")
                .expect(0);
        Outcome write = replay("ibportstate", "-D", "0,1", 2, "disable");
        assertThat(write.status()).isNotZero();
        assertThat(write.err()).contains("a replay takes no writes");
        assertThat(replay("check", "--job", 7).expect(2).err()).contains("recorded fabric");
        assertThat(replay("serve", "--listen", "127.0.0.1:0").expect(2).err()).contains("--replay");

        record("", "--sim", TWO_SUBNETS, "ibstat").expect(0);
        assertThat(replay("ibstat").expect(0).out()).contains("sim0");
        assertThat(replay("smpquery", "-D", "nodeinfo", 0).err())
                .containsAnyOf("holds no MADs", "nothing was recorded");

        byte[] whole = Files.readAllBytes(capture);
        Files.write(capture, Arrays.copyOf(whole, whole.length / 2));
        assertThat(replay("check").expect(2).err()).contains(capture + " breaks off");
    }

    @Test
    void noKeyIsInTheFile() throws IOException {
        String key = "5ec2e7c0dec0ffee";
        Outcome live = record(
                "mkey leaf11 0x" + key + "\n",
                "--sim",
                TWO_SUBNETS,
                "smpquery",
                "-K",
                "-y",
                "0x" + key,
                "-D",
                "portinfo",
                "0,1",
                0);
        assertThat(live.expect(0).out()).contains(key);
        assertThat(Files.readString(capture, ISO_8859_1))
                .doesNotContain(new String(HexFormat.of().parseHex(key), ISO_8859_1));
        assertThat(replay("smpquery", "-K", "-D", "portinfo", "0,1", 0).out())
                .isEqualTo(live.out().replace(key, "0".repeat(16)));
    }

    @Test
    void besideAServiceTheCommandRunsAloneAndItsReplayLeavesNoState() throws Exception {
        Path state = folder.resolve("state"), temporary = Files.createDirectory(folder.resolve("tmp"));
        Map<String, String> environment =
                Map.of("IBSCOPE_STATE", state.toString(), "IBSCOPE_SIM", TWO_SUBNETS.toString());
        try (Background service = new Background(
                environment, Outcome.IBSCOPE, "serve", "--listen", "127.0.0.1:0", "--expect-speed", "HDR")) {
            service.text("api/v1/status");
            Outcome.run(environment, Outcome.IBSCOPE, "subnets", "--rename", "sim1", "storage")
                    .expect(0);
            Outcome live = Outcome.run(environment, Outcome.IBSCOPE, "--record", capture, "check");
            assertThat(live.err()).contains("runs without it");
            assertThat(live.out()).contains("storage");
            // It refuses saved tables, so it ends before it scans.
            assertThat(Outcome.run(
                                    environment,
                                    Outcome.IBSCOPE,
                                    "support-bundle",
                                    folder.resolve("help.zip"),
                                    "--routes=" + capture)
                            .expect(2)
                            .err())
                    .contains("taking from the service: --expect-speed=HDR", "cannot hold the file of --routes");
            Path other = folder.resolve("other");
            assertThat(Outcome.run(
                                    Map.of(
                                            "IBSCOPE_STATE",
                                            other.toString(),
                                            "IBSCOPE_SOCKET",
                                            state + "/simulated/socket",
                                            "TMPDIR",
                                            temporary.toString()),
                                    Outcome.IBSCOPE,
                                    "--replay",
                                    capture,
                                    "check")
                            .out())
                    .isEqualTo(live.out());
            assertThat(other).doesNotExist();
            assertThat(temporary).isDirectoryNotContaining("glob:**/ibscope-replay*");
        }
    }
}
