package org.ibscope.porttools.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortStateTest {
    private final Tools tools = new Tools();

    @AfterEach
    void close() {
        tools.close();
    }

    /** Only a Set, or the read back after one, has the modifier's top bit. */
    private long sets() {
        return tools.sim.asked.stream()
                .filter(request -> request.matches("15 \\d{10} .*"))
                .count();
    }

    @Test
    void disablingTakesBothEndsDownAndEnablingBringsThemBack() {
        assertThat(tools.ok("ibportstate 3 1 disable").field("PhysLinkState")).isEqualTo("Disabled");
        assertThat(tools.run("ibportstate 4 1").err()).contains("No answer");
        assertThat(tools.ok("ibportstate 3 1 on").field("LinkState")).isEqualTo("Active");
        assertThat(tools.ok("ibportstate 4 1 on").out()).endsWith("Port is already in enable state\n");
        assertThat(sets()).isEqualTo(2);
    }

    @Test
    void espeedHasXdrAboveTheOtherSpeeds() {
        try (Tools xdr = new Tools("s1:1-h1:1 s1:2-h2:1=4xXDR")) {
            Tools.Result result = xdr.ok("ibportstate 1 2 espeed 40");
            assertThat(result.field("LinkSpeedExtEnabled")).isEqualTo("106.25 Gbps");
            assertThat(result.field("LinkSpeedExtEnabled2")).isEqualTo("212.5 Gbps");
        }
        assertThat(tools.run("ibportstate 3 1 espeed 32").err()).contains("refused Set of PortInfo");
    }

    @Test
    void xdrIsNotSetOnAPortThatWouldIgnoreIt() {
        tools.sim.tamper = mad -> {
            if (MadHeader.ATTRIBUTE.read(mad) == PortInfo.LAYOUT.id()) {
                // CapabilityMask2.
                mad[64 + 60] = 0;
            }
        };
        assertThat(tools.run("ibportstate 3 1 espeed 32").err()).contains("has no XDR");
        assertThat(sets()).isZero();
    }

    @Test
    void aNewRateCountsFromTheNextReset() {
        assertThat(tools.ok("ibportstate 3 1 width 1 espeed 1").field("LinkWidthActive"))
                .isEqualTo("4X");
        assertThat(tools.ok("ibportstate 3 1").err())
                .contains("4x wide, though both ends have 1x", "EDR, though both ends have FDR");
        tools.ok("ibportstate 3 1 reset");
        assertThat(tools.ok("ibportstate 4 1").field("LinkWidthActive")).isEqualTo("1X");
        assertThat(tools.ok("ibportstate 4 1").field("LinkSpeedExtActive")).isEqualTo("14.0625 Gbps");
        assertThat(tools.ok("ibportstate 3 1 espeed 30 speed 3 fdr10 0 reset").field("LinkSpeedActive"))
                .isEqualTo("5.0 Gbps");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-D 0,1,2 2 disable | talks through",
                "-D 0 1 off         | talks through",
                "-D 0,1,2,3 2 off   | talks through",
                "4 0 disable        | talks through",
                "1 1 disable        | talks through",
                "3 4 disable        | last cable of the switch 's3'",
                "1 7 disable        | last cable of the switch 's4'",
                "1 7 width 8 reset  | no width or no speed in common",
            })
    void asksBeforeCuttingOffItsOwnWayOrASwitch(String arguments, String warning) {
        Tools.Result refused = tools.run("ibportstate " + arguments, "n\n");
        assertThat(refused.err()).contains(warning, "Go ahead? [y/N]", "Nothing was changed");
        assertThat(refused.status()).isEqualTo(255);
        assertThat(sets()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-D 0,1,2 3 disable", "3 1 disable", "5 5 disable", "1 9 disable", "3 4 reset", "3 4 width 1"})
    void aChangeThatCutsNothingOffIsNotQuestioned(String arguments) {
        assertThat(tools.run("ibportstate " + arguments, "\n").err()).isEmpty();
        assertThat(sets()).isOne();
    }

    @Test
    void goesAheadOnYesOrWithoutATerminal() {
        assertThat(tools.run("ibportstate 1 7 disable", "\n").status()).isEqualTo(255);
        assertThat(tools.run("ibportstate 1 7 disable", "Yes\n").field("PhysLinkState"))
                .isEqualTo("Disabled");
        assertThat(tools.run("ibportstate --yes 1 8 disable", "\n").field("PhysLinkState"))
                .isEqualTo("Disabled");
        Tools.Result script = tools.ok("ibportstate 3 4 disable");
        assertThat(script.err()).contains("last cable").doesNotContain("Go ahead");
        assertThat(script.field("PhysLinkState")).isEqualTo("Disabled");
    }

    @ParameterizedTest
    @CsvSource({"disable, Polling", "reset, LinkUp"})
    void aSetThatCutsItsOwnPathIsSentOnceAndExplained(String operation, String otherEnd) {
        Tools.Result result = tools.run("ibportstate -D 0,1,2 2 " + operation);
        assertThat(result.err()).contains("it drops the link that its answer needs");
        assertThat(result.status()).isEqualTo(255);
        // A read back has the Set's modifier, and three tries.
        assertThat(sets()).isEqualTo(operation.equals("reset") ? 1 : 4);
        assertThat(tools.ok("ibportstate -D 0,1 2").field("PhysLinkState")).isEqualTo(otherEnd);
    }

    @Test
    void setsAddressesAndKeys() {
        assertThat(tools.ok("ibportstate -D 0,1,2,1 1 lid 0x40 lmc 1 smlid 9").field("SMLid"))
                .isEqualTo("9");
        assertThat(tools.ok("ibportstate 0x41 1").field("Lid")).isEqualTo("64");
        assertThat(tools.run("ibportstate 0x40 1 lid 2").err()).contains("refused");
        assertThat(tools.ok("ibportstate --json 0x40 1 mkey 0x5ec2e7 mkeyprot 1")
                        .out())
                .contains("\"ProtectBits\": 1")
                .doesNotContain("5ec2e7");
        assertThat(tools.ok("ibportstate -K 0x40 1").field("Mkey")).isEqualTo("0x0000000000000000");
        assertThat(tools.ok("ibportstate -K -y 0x5ec2e7 0x40 1 mkeyprot 2").field("Mkey"))
                .endsWith("5ec2e7");
        assertThat(tools.run("ibportstate 0x40 1").err()).contains("No answer");
    }

    @Test
    void bringsAPortUpByHandWithoutASubnetManager() {
        tools.sim.plant("sm off");
        assertThat(tools.run("ibportstate -D 0 1 active").err()).contains("refused");
        assertThat(tools.ok("ibportstate -D 0 1 lid 7 arm").field("LinkState")).isEqualTo("Armed");
        assertThat(tools.ok("ibportstate -D 0 1 active").field("LinkState")).isEqualTo("Active");
        assertThat(tools.ok("ibstatus").out()).contains("base lid:\t 0x7\n", "4: ACTIVE", "100 Gb/sec (4X EDR)");
    }

    @Test
    void turnsFdr10OffAndOn() {
        tools.ok("ibportstate 3 1 espeed 30 fdr10 0 reset");
        assertThat(tools.sim
                        .open()
                        .get(Address.of(new Lid(4)), MlnxExtPortInfo.LAYOUT, 1)
                        .get(MlnxExtPortInfo.SPEED_ACTIVE))
                .isZero();
        tools.ok("ibportstate 3 1 fdr10 1 reset");
        assertThat(tools.sim
                        .open()
                        .get(Address.of(new Lid(4)), MlnxExtPortInfo.LAYOUT, 1)
                        .get(MlnxExtPortInfo.SPEED_ACTIVE))
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "1 width 32, neither a mask",
        "1 espeed 256, not between",
        "1 speed, needs a value",
        "1 speed 1x, not a number",
        "1 vls 0, not between",
        "1 reset disable, at once",
        "1 halt, no operation",
        "13 reset, no port 13",
        "1 mkey 1, on port 0"
    })
    void badInputWritesNothing(String arguments, String message) {
        Tools.Result result = tools.run("ibportstate 3 " + arguments);
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(255);
        assertThat(sets()).isZero();
    }
}
