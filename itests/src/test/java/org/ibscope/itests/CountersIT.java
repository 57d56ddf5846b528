package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tools for counters and for the subnet administrator, on the simulator. */
class CountersIT {
    @TempDir
    Path folder;

    private static Outcome script(String commands) {
        return InProcess.ibscope("--demo", "--timeout=20", "shell", "-c", commands);
    }

    @Test
    void aSampleReturnsThePlantedTrafficAndLeavesItsControlBehind() throws IOException {
        String out = script(
                        "sim counter leaf01 2 PortXmitData=0+1000000/s; sim counter leaf01 2 PortRcvPkts=9+5000/s; sample 5 2 --counters PortRcvPkts,PortXmitData --interval 0.2 --json; perfquery -c 5 2")
                .expect(0)
                .out();
        JsonNode counters = new ObjectMapper().readTree(out).get("counters");
        assertThat(counters.get(0).get("count").asInt()).isBetween(999, 1001);
        assertThat(counters.get(1).get("bytes").asInt()).isBetween(799_996, 800_004);
        assertThat(out.replaceAll(":\\.+", "="))
                .contains(
                        "PortSelect=2\n",
                        "CounterSelect0=0x0004\n",
                        "CounterSelect1=0x0001\n",
                        "CounterSelect2=0x0000\n");
    }

    @Test
    void ranksPortsAndNamesBothEnds() {
        assertThat(script("counters --top 1 --by errors --interval 0.5; counters --top 1 --by congestion")
                        .expect(0)
                        .out()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("PORT"),
                        line -> assertThat(line).matches("leaf05 port 7 +node071 mlx5_0 port 1 .*B/s.*"),
                        line -> assertThat(line).startsWith("PORT"),
                        line -> assertThat(line).matches("leaf02 port 27 +spine02 port 7 .*"));
        assertThat(script("counters --csv").expect(0).out()).hasLineCount(1 + 2 * 192);
    }

    @Test
    void lesserErrorsRankBelowThoseOfTheLink() {
        assertThat(script("sim counter leaf01 5 VL15Dropped=999999; counters --by errors --top 4")
                        .expect(0)
                        .out())
                .matches("(?s).*\nleaf01 port 5 .* 1.00 M\n");
    }

    @Test
    void aGuidPicksTheNodeEvenWithARoute() {
        assertThat(script("ibqueryerrors --counters -D 0,1 -G 0x0c42a10300e00020")
                        .expect(0)
                        .out())
                .contains("node002")
                .doesNotContain("leaf01");
        assertThat(script("ibqueryerrors -G 0x1234 --json").expect(255).out()).isEmpty();
        assertThat(script("iblinkinfo -G 0x1234 --json").expect(1).out()).isEmpty();
    }

    @Test
    void aThresholdFileMayHoldWhatTheOriginalTakes() throws IOException {
        Path file = Files.writeString(
                folder.resolve("limits"), "; mine\nfoo=bar\nSymbolErrorCounter=-1\nLinkDownedCounter=37 ; known\n");
        assertThat(script("ibqueryerrors --threshold-file " + file).expect(1).out())
                .contains("PortRcvErrors ==")
                .doesNotContain("SymbolErrorCounter ==", "LinkDownedCounter ==");
    }

    @Test
    void aSaturatedCounterIsSaidToBeSo() {
        JsonNode port = script(
                        "sim counter leaf01 2 LinkDownedCounter=0xffffffffffffffff; counters --top 1 --by errors --interval 0.1 --json")
                .expect(0)
                .json()
                .get("ports")
                .get(0);
        assertThat(port.get("saturated").toString()).isEqualTo("[\"LinkDownedCounter\"]");
        assertThat(port.get("rates").get("LinkDownedCounter").isNull()).isTrue();
    }

    @Test
    void portsThatCannotBeReadAreNamed() {
        Outcome counters =
                script("sim redirect node020 forever; counters --json").expect(3);
        assertThat(counters.json().get("complete").asBoolean()).isFalse();
        assertThat(counters.err()).contains("node020");
        assertThat(script("sim redirect node020 forever; ibqueryerrors")
                        .expect(1)
                        .err())
                .contains("node020");
    }

    @Test
    void filtersOnAnyFieldWithAMaskBit() {
        assertThat(script("saquery NR --where NodeType=2 --json")
                        .expect(0)
                        .json()
                        .get("records"))
                .hasSize(10);
    }

    private static Outcome logged(String line) {
        return Outcome.run(
                Map.of("IBSCOPE_LOG", "debug"),
                Stream.concat(Stream.of(Outcome.IBSCOPE, "--demo"), Arrays.stream(line.split(" ")))
                        .toArray());
    }

    @Test
    void theLogShowsWhatIsSent() {
        assertThat(logged("perfquery 3 1").expect(0).err()).contains("Sending PortCounters");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "perfquery 0x1ffff 1|0x1ffff",
                "perfquery -G 0xzz 1|0xzz",
                "perfquery -l 3 1,,x|1,,x",
                "perfquery -a 3 9-2|9-2",
                "perfquery -R 3 1 0xfg|0xfg",
                "saquery PIR 3/x|'x'",
                "saquery PR --sgid fe80:::1|fe80:::1",
                "saquery -U nonsense|nonsense",
                "saquery NR --where Colour=2|Colour",
                "sample 3 256|256",
                "saquery NR 3 --where LID=12|LID is given twice",
                "ibqueryerrors -G 12q|12q"
            })
    void aMalformedArgumentIsNamedBeforeAnythingIsSent(String line, String argument) {
        Outcome outcome = logged(line);
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains(argument).doesNotContain("Sending");
    }

    @Test
    void aBadThresholdFileIsRefusedWithItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("limits"), "# mine\nLinkDownedCounter=many\n");
        Outcome outcome = InProcess.ibscope("--demo", "ibqueryerrors", "--threshold-file", file);
        assertThat(outcome.status()).isGreaterThan(1);
        assertThat(outcome.err()).contains("limits, line 2", "many");
    }
}
