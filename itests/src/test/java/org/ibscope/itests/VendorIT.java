package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The vendors' bundles. The lab stores mirror attributes as a switch would, but copies no packets. */
class VendorIT {
    private static final String SET = "ibmirror -t 100 -R 1,2 -T 2 -L 16 -l 1 -S 100 -y 3",
            CLEAR = "ibmirror -t 100 -D -y 3";

    @TempDir
    Path folder;

    /** Runs a line, and gives each Set in its trace as LID, attribute and data. */
    private List<String> sets(Lab lab, String firmware, int failing, String line, int status) throws IOException {
        Path trace = Files.createTempFile(folder, "trace", "");
        lab.ibscopeWith(
                        Map.of(
                                "IBLAB_MIRROR_FW",
                                firmware,
                                "IBLAB_FAIL_SET",
                                "" + failing,
                                "IBLAB_TRACE",
                                trace.toString()),
                        (Object[]) line.split(" "))
                .expect(status);
        return Files.readAllLines(trace).stream()
                .map(text -> text.split(" "))
                .filter(words -> words[1].equals("send") && words[4].equals("02"))
                .map(words -> words[7] + " " + words[5] + " " + words[9])
                .toList();
    }

    private static String state(Lab lab) {
        return lab.ibscopeWith(
                        Map.of("IBLAB_MIRROR_FW", "7.4.0"), (Object[]) "ibmirror -t 100 -Q -y -L 16 -l 1 3".split(" "))
                .expect(0)
                .out();
    }

    @Test
    void aTargetDecidesWhichFirmwareIsOdd() {
        assertThat(InProcess.ibscope("--demo", "firmware", "--target", "20.36.1010")
                        .expect(1)
                        .out())
                .contains("NOT 20.36.1010: node001")
                .doesNotContain("node033", "spine01");
        assertThat(InProcess.ibscope("--demo", "firmware", "--target", "99.1.1")
                        .expect(3)
                        .err())
                .contains("fits no device");
        assertThat(InProcess.ibscope("--demo", "firmware", "--target", "new")
                        .expect(2)
                        .err())
                .contains("not a firmware release");
        assertThat(InProcess.ibscope(
                                "--demo",
                                "check",
                                "--only",
                                "firmware",
                                "--expect-firmware",
                                "mt_0000054000=27.2012.1010",
                                "--expect-firmware",
                                "27.2010.6102",
                                "--expect-firmware",
                                "99.1.1")
                        .expect(1)
                        .out())
                .contains(
                        "firmware 27.2010.6102, where the target is 27.2012.1010", "node033", "99.1.1 fits no device");
    }

    @Test
    void setsAndClearsALossyMirrorWhicheverWriteIsLost() throws IOException {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            assertThat(sets(lab, "7.3.0", 0, SET, 255)).isEmpty();
            assertThat(sets(lab, "7.4.0", 0, SET + " --dry-run", 0)).isEmpty();
            assertThat(sets(lab, "7.4.0", 0, SET, 0))
                    .satisfiesExactly(
                            peer -> assertThat(peer).contains(" ff80 00020000").doesNotStartWith("3 "),
                            local -> assertThat(local).startsWith("3 ff80 00000002"),
                            route -> assertThat(route).startsWith("3 ff30 1123001ac00000000010001000000003"),
                            ports -> assertThat(ports).startsWith("3 ff32 00122210"));
            String set = state(lab);
            for (int failing = 1; failing <= 4; failing++) {
                assertThat(sets(lab, "7.4.0", failing, CLEAR, 0))
                        .hasSize(5)
                        .allMatch(write -> write.endsWith(" " + "0".repeat(128)));
                assertThat(state(lab)).contains("MT:").doesNotContainPattern("0x0*[1-9a-f]");
                assertThat(sets(lab, "7.4.0", failing, SET, 0)).hasSize(5);
                assertThat(state(lab)).isEqualTo(set);
            }
        }
    }

    @Test
    void theDemoMirrorsAndSaysWhatStaysLossy() {
        Outcome outcome = InProcess.ibscope(
                        "--demo",
                        "shell",
                        "-c",
                        "ibmirror -R 1-3 --filter MirrorMask0=0xff -p 16 -y --yes 10; ibmirror -Q -y 10; ibmirror -Q --json leaf06; ibmirror -D 10; check --only lossy-link; ibmirror -D -y -p 16 10; check --only lossy-link")
                .expect(1);
        assertThat(outcome.out()).containsSubsequence("no mirror uses this link", "No faults found");
        assertThat(outcome.out().replaceAll(":\\.+", "="))
                .contains(
                        "NMPort=0x10\n",
                        "RQ3=0x01\n",
                        "\"MirrorMask0\": 255",
                        "FW version 00704000\n\nSet Mirror Configuration\nPort Mirror Route\n",
                        "Read Lossy Configuration\nlocal lid 10 / port 16\npeer  lid 106 / port 1\nmirror_sl 0, mirror_vl 0\n",
                        "local port lid 10 port 16 ignore_buffer 0x0000, ignore_credit 0x0001\npeer  port lid 106 port 1 ignore_buffer 0x0001, ignore_credit 0x0000\n",
                        "VL 0 is lossy, but no mirror uses this link");
        assertThat(outcome.err())
                .contains(
                        "carries ordinary traffic",
                        "copies what ports 1, 2 and 3 receive to its port 16",
                        "still lossy",
                        "ibmirror -D -y -p 16 10");
    }

    @Test
    void withoutATerminalOrdinaryTrafficIsMadeLossyOnlyWithYes() {
        Outcome outcome = InProcess.ibscope(
                        "--demo", "shell", "-c", "ibmirror -R 1 -p 16 -y 10; check --only lossy-link")
                .expect(255);
        assertThat(outcome.out()).contains("No faults found").doesNotContain("lossy, ");
        assertThat(outcome.err()).contains("nothing was changed; --yes goes ahead");
    }

    @Test
    void clearingFailsWhileALinkThatItCannotNameIsLossy() {
        assertThat(InProcess.ibscope(
                                "--demo",
                                "shell",
                                "-c",
                                "ibmirror -R 1 -p 16 -y --yes 10; ibmirror -D 10; ibmirror -D -y 10")
                        .expect(255)
                        .err())
                .contains("a lane is lossy on port 16");
    }

    @Test
    void theOddOneOutCannotPassByFallingSilent() {
        assertThat(InProcess.ibscope(
                                "--demo", "--timeout=20", "shell", "-c", "sim device node033 0; check --only firmware")
                        .expect(3)
                        .out())
                .contains("unproven firmware: node033");
    }

    @Test
    void theInventoryMarksTheOddOneOut() {
        assertThat(InProcess.ibscope("--demo", "firmware")
                        .expect(1)
                        .out()
                        .lines()
                        .filter(line -> line.contains("ODD")))
                .singleElement()
                .asString()
                .contains("20.36.1010", "node033");
        assertThat(InProcess.ibscope("--demo", "--timeout=20", "shell", "-c", "sim device node002 0; firmware")
                        .expect(3)
                        .err())
                .contains("node002");
    }

    @Test
    void vendstatWritesOnlyTheMaskedBits() {
        assertThat(InProcess.ibscope(
                                "--demo",
                                "shell",
                                "-c",
                                "vendstat -W 10113c,abcd 1; vendstat -W 0x10113c,0,ff 1; vendstat -R 10113c 1; sim device spine01 0xb924; vendstat -w 1; vendstat -c 2,8 1 3")
                        .expect(0)
                        .out())
                .endsWith(
                        "Config space record at 0x10113c: 0xab00\nPort 4: PortXmitWait 0xab00\ncounter_groups_config: configuring group0 2 group1 8\n");
    }
}
