package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** certify on the example pod. PageTablesIT looks at its page. */
class CertifyIT {
    private static final Path EXAMPLES = Outcome.HOME.resolve("share/examples");
    static final Path POD = EXAMPLES.resolve("pod.topo"),
            FAULTS = EXAMPLES.resolve("pod.faults"),
            PLAN = EXAMPLES.resolve("pod-plan.csv");

    private final Path folder = Outcome.scratchFolder();

    private JsonNode read(String file) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(file).toFile());
    }

    private static List<String> ids(JsonNode certificate, String verdict) {
        return certificate
                .get("cables")
                .valueStream()
                .filter(cable -> cable.get("verdict").asText().equals(verdict))
                .map(cable -> cable.get("id").asText())
                .toList();
    }

    @Test
    void aShortWindowIsLengthenedAndThenOnlyWhatDidNotPassIsTestedAgain() throws IOException {
        Files.copy(PLAN, folder.resolve("plan.csv"));
        // With these limits, a link is proved as soon as its first 5 s are over.
        String certify =
                "certify --plan plan.csv --expect-speed NDR --threshold symbol-ber=1e-11 --threshold effective-ber=1e-11 --threshold effective-ber-kp4=1e-11 --json ";
        InProcess.ibscopeIn(
                folder,
                "--sim",
                POD,
                "--faults",
                FAULTS,
                "shell",
                "-c",
                String.join(
                        "; ",
                        "sim counter leaf11 2 SymbolErrorCounter=500",
                        "sim counter leaf11 3 PortXmitData=0+1000000000/s",
                        "sim counter leaf11 6 PortRcvErrors=9",
                        "sim counter leaf11 7 LinkErrorRecoveryCounter=18446744073709551615",
                        certify + "--window 0.1 > short.json",
                        "sim counter leaf11 4 PortRcvErrors=7",
                        "sim flap leaf11 5",
                        "sim counter leaf11 6 PortRcvErrors=0",
                        certify + "--resume --window 6 > long.json",
                        "sim plug leaf22 35",
                        certify + "--retest --window 0.1 > again.json"));

        assertThat(ids(read("short.json"), "fail")).contains("C005", "C108", "C203");
        JsonNode whole = read("long.json"), again = read("again.json");
        assertThat(whole.get("cables")).hasSize(256);
        assertThat(ids(whole, "fail")).containsExactly("C005", "C020", "C025", "C033", "C108", "C203");
        // One was cleared, and one is stuck. The old errors of C009 do not count.
        assertThat(ids(whole, "unproven")).containsExactly("C041", "C049");
        assertThat(whole.get("cables")
                        .valueStream()
                        .filter(cable -> cable.get("carriedTraffic").asBoolean()))
                .map(cable -> cable.get("id").asText())
                .containsExactly("C017");
        assertThat(ids(again, "pass")).containsAll(ids(whole, "pass"));
        assertThat(ids(again, "fail")).contains("C005", "C108").doesNotContain("C025", "C033", "C203");
    }

    @Test
    void swappedCablesAreListedOnceAndAShortWindowIsNoPass() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("swapped.csv"),
                Files.readString(PLAN)
                        .replace("C001,N01,leaf11,1/1", "C001,N01,leaf11,1/2")
                        .replace("C009,N01,leaf11,1/2", "C009,N01,leaf11,1/1"));
        JsonNode swapped = InProcess.ibscope("--sim", POD, "certify", "--plan", plan, "--window", "0.1", "--json")
                .expect(1)
                .json();
        assertThat(swapped.get("cables")).hasSize(256);
        assertThat(ids(swapped, "fail")).containsExactly("C001", "C009");
        InProcess.ibscope("--sim", POD, "certify", "--plan", PLAN, "--window", "0.1")
                .expect(3);
        Path pulled = Files.writeString(folder.resolve("pulled.faults"), "pull leaf22 35\n");
        assertThat(InProcess.ibscope("--sim", POD, "--faults", pulled, "certify", "--window", "0.1")
                        .expect(1)
                        .out())
                .as("a missing cable fails a run with no plan too")
                .contains("0 fail", "1 other fault");
    }

    @Test
    void aGlobalOptionAfterTheCommandSaysWhereItBelongs() {
        assertThat(InProcess.ibscope("check", "--demo").expect(2).err())
                .contains("--demo belongs before the command: ibscope --demo check");
        assertThat(InProcess.ibscope("certify", "--sim=pod.topo").expect(2).err())
                .contains("ibscope --sim FILE certify");
        assertThat(InProcess.ibscope("check", "--replay", "run.pcapng")
                        .expect(2)
                        .err())
                .contains("ibscope --replay FILE check");
    }
}
