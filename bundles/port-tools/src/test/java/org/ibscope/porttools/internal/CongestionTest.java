package org.ibscope.porttools.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionTest {
    private final Tools tools = new Tools();

    @AfterEach
    void close() {
        tools.close();
    }

    @Test
    void aSwitchKeepsWhatTheControlMapSelects() {
        tools.ok("ibccconfig SS 1 0x1f 0x1ff 3 0xf 8 2 1:2 77");
        tools.ok("ibccconfig SS 1 0x10 0 0 0 0 0 0:0 78");
        Tools.Result read = tools.ok("ibccquery switchcongestionsetting 1");
        assertThat(Stream.of("Victim_Mask", "Threshold", "CS_ReturnDelay", "Marking_Rate")
                        .map(read::field))
                .containsExactly("0".repeat(61) + "1ff", "0x0f", "0x4002", "78");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 31, 32, 47, 48, 254})
    void settingAPortChangesThatPortAlone(int port) {
        tools.ok("ibccconfig SP 8 " + port + " 1 0 3 4 999");
        assertThat(tools.ok("ibccquery SP 8 " + port).field("Cong_Parm_Marking_Rate"))
                .isEqualTo("999");
        assertThat(tools.ok("ibccquery SP 8").out().split("\n\n"))
                .hasSize(255)
                .filteredOn(block -> block.endsWith("999"))
                .singleElement()
                .asString()
                .startsWith("Port:" + ".".repeat(28) + port + "\n");
    }

    @Test
    void anAdapterKeepsItsLevelsAndItsTable() {
        tools.ok("ibccconfig CS 4 0 0x3 150 1 0 0");
        tools.ok("ibccconfig CS 4 0 0x4 200 1 0 0");
        assertThat(tools.ok("ibccquery CS 4")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("CCTI_Timer"))
                        .map(line -> line.replaceAll("\\D", "")))
                .startsWith("150", "150", "200", "0");
        tools.ok("ibccconfig CT 4 65 1 1:5 2:6");
        Tools.Result table = tools.ok("ibccquery CT 4");
        assertThat(Stream.of("Entry", "CCT_Shift", "CCT_Multiplier").map(table::field))
                .containsExactly("65", "2", "6");
    }

    @Test
    void aKeyGuardsTheNodeAndIsShownOnlyOnRequest() {
        assertThat(tools.ok("ibccconfig --json CK 4 0x5ec2e7 1 9 0").out())
                .contains("\"CC_KeyLeasePeriod\": 9")
                .doesNotContain("5ec2e7");
        assertThat(tools.run("ibccquery CI 4").err()).contains("No answer");
        assertThat(tools.ok("ibccquery -c 0x5ec2e7 CK 4").out()).doesNotContain("5ec2e7");
        assertThat(tools.ok("ibccquery -K -c 0x5ec2e7 CK 4").field("CC_Key")).endsWith("5ec2e7");
    }

    @ParameterizedTest
    @CsvSource({"CP 1, ClassVersion, 2", "CI 4, ControlTableCap, 4", "CL 1, LogType, 1", "CL 4, LogType, 2"})
    void theSimulatorDescribesItself(String arguments, String field, String value) {
        assertThat(tools.ok("ibccquery " + arguments).field(field)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "SS 1 1 0 0 16 0 0 0:0 0, Threshold '16' is not between",
        "SS 1 1 xyz 0 0 0 0 0:0 0, hex digits",
        "SS 1 1 0 0 0 0 0 7 0, SHIFT:MULTIPLIER",
        "CS 4 0 1, is missing",
        "CK 4 0 0 0 0 0, Did not expect",
        "CT 4 63 0 0:0, end at 0",
        "CT 4 0 0 4:0, CCT_Shift",
        "TI 4, cannot be set",
        "SP 4 1 0 0 0 0 0, not a switch",
        "SP 1 13 0 0 0 0 0, no port 13"
    })
    void badInputOnlyAsksWhatTheNodeIs(String arguments, String message) {
        assertThat(tools.run("ibccconfig " + arguments).err()).contains(message);
        assertThat(tools.sim.asked).allMatch(request -> request.matches("1[01] .*"));
    }
}
