package org.ibscope.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource({"12, 12", "0x0c, 12", "014, 12", "0, 0", "0xFFFFFFFFFFFFFFFF, -1"})
    void numbersAreReadAsInC(String text, long value) {
        assertThat(Numbers.parse("n", text)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1", "12abc", "08", "0xc000", "1.5", "99999999999999999999999"})
    void aBadLidIsRefusedByName(String text) {
        assertThatThrownBy(() -> Lid.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("LID '" + text + "'");
    }

    @Property(seed = "1", tries = 200)
    void guidsAndGidsReadWhatTheyPrint(@ForAll long prefix, @ForAll long value) {
        Guid guid = new Guid(value);
        assertThat(Guid.parse(guid.toString())).isEqualTo(guid);
        assertThat(Gid.parse(new Gid(prefix, guid).toString())).isEqualTo(new Gid(prefix, guid));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fe80::c42:a103:0:21",
                "::",
                "::1",
                "1:0:0:2::3",
                "1::2:0:0:3:4",
                "1:2:3:4:5:6:7:0",
                "::ffff:102:304"
            })
    void aGidShortensItsFirstLongestRunOfZeros(String text) {
        assertThat(Gid.parse(text)).hasToString(text);
    }

    @Test
    void aHostNameIsNoGid() {
        assertThatThrownBy(() -> Gid.parse("beef")).isInstanceOf(InputException.class);
    }

    @Test
    void routeHopsAreDecimalAndMayExceed127() {
        assertThat(Route.parse("0,010,200")).hasToString("0,10,200");
        assertThat(Route.parse("0" + ",1".repeat(63)).hops()).isEqualTo(63);
        Stream.of("", "1,2", "0,,1", "0,256", "0,0x1", "0" + ",1".repeat(64))
                .forEach(text -> assertThatThrownBy(() -> Route.parse(text)).isInstanceOf(InputException.class));
    }

    @Test
    void speedsTakePrecedenceOnlyWithTheirCapabilityBits() {
        Data<PortInfo> port = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.WIDTH_ACTIVE, 16)
                .set(PortInfo.SPEED_ACTIVE, 4)
                .set(PortInfo.EXT_SPEED_ACTIVE, 8)
                .set(PortInfo.EXT2_SPEED_ACTIVE, 1)
                .build();
        Data<MlnxExtPortInfo> fdr10 = MlnxExtPortInfo.LAYOUT
                .builder()
                .set(MlnxExtPortInfo.SPEED_ACTIVE, 1)
                .build();
        assertThat(new LinkSettings(port, capabilities(0xc000, 0x800), fdr10).active())
                .hasToString("2xXDR");
        assertThat(new LinkSettings(port, capabilities(0x4000, 0x800), fdr10).active())
                .hasToString("2xNDR");
        assertThat(new LinkSettings(port, capabilities(0xc000, 0), fdr10).active())
                .hasToString("2xNDR");
        assertThat(new LinkSettings(port, capabilities(0x8000, 0x800), fdr10).active())
                .hasToString("2xFDR10");
        assertThat(new LinkSettings(port, capabilities(0, 0), null).active()).hasToString("2xQDR");
    }

    @Test
    void xdrIsTheTwoBitsFrom449() {
        byte[] bytes = new byte[64];
        bytes[56] = 0b0010_1001;
        assertThat(PortInfo.LAYOUT.decode(bytes, 0).dump(false))
                .contains(
                        "LinkSpeedExtActive2:.............212.5 Gbps",
                        "LinkSpeedExtSupported2:..........212.5 Gbps",
                        "LinkSpeedExtEnabled2:............212.5 Gbps");
    }

    @Test
    void anUnknownCodeIsShownRaw() {
        assertThat(new LinkRate(3, LinkSpeed.Group.EXTENDED2, 2)).hasToString("?(3)?(extended2 2)");
    }

    @Test
    void thirtyTurnsTheExtendedSpeedsOff() {
        Data<PortInfo> port = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.SPEED_ENABLED, 5)
                .set(PortInfo.EXT_SPEED_ENABLED, 30)
                .build();
        assertThat(new LinkSettings(port, capabilities(0x4000, 0), null).enabledSpeeds())
                .containsExactly(LinkSpeed.SDR, LinkSpeed.QDR);
    }

    @Test
    void aNameMapIsReadAsPeopleSaveIt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("map"),
                "\ufeff# names\r\n0x1 \"rack #1\" # top\r\n\r\n  0x2\tbare name # note\r\n0x1 \"later\"\r\n0002c9030000000a \"hex\"",
                StandardCharsets.UTF_16LE);
        NodeNames names = NodeNames.read(file);
        assertThat(LongStream.of(1, 2, 3, 0x2c9030000000aL).mapToObj(guid -> names.name(new Guid(guid), "own")))
                .containsExactly("rack #1", "bare name", "own", "hex");
        assertThat(names.asciiName(new Guid(3), "n\u00e9e")).isEqualTo("n  e");
        Files.writeString(file, "0x1 \"a\"\nleaf 0x2\n");
        assertThatThrownBy(() -> NodeNames.read(file)).hasMessageContainingAll(file + ", line 2", "'leaf'");
    }

    @Test
    void aNameMapMayBeTwoColumnsOfASpreadsheet(@TempDir Path folder) throws IOException {
        NodeNames names = NodeNames.read(Files.writeString(
                folder.resolve("map"),
                "0x1,a 1,rack 3\n,,\n0X2; b\n\"0x3\",\"c,d\"\n0x4 , e\n0x5 MF0;f:X/U1\n0x6,,\n"));
        assertThat(LongStream.rangeClosed(1, 6).mapToObj(guid -> names.name(new Guid(guid), "own")))
                .containsExactly("a 1", "b", "c,d", "e", "MF0;f:X/U1", "own");
    }

    @Test
    void csvKeepsTextAsText() {
        assertThat(Text.csvRow("=1+1", "a,\"b\"", -1, null, "x\ny")).isEqualTo("'=1+1,\"a,\"\"b\"\"\",-1,,x y");
    }

    private static Data<PortInfo> capabilities(int first, int second) {
        return PortInfo.LAYOUT
                .builder()
                .set(PortInfo.CAPABILITY_MASK, first)
                .set(PortInfo.CAPABILITY_MASK2, second)
                .build();
    }
}
