package org.ibscope.mad.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringWriter;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;
import org.junit.jupiter.api.Test;

class LayoutTest {
    @Property(seed = "1", tries = 500)
    void aFieldTouchesOnlyItsOwnBits(
            @ForAll @Size(24) byte[] bytes,
            @ForAll @IntRange(max = 127) int offset,
            @ForAll @IntRange(min = 1, max = 64) int width,
            @ForAll long noise) {
        Field<LayoutTest> field = Layout.<LayoutTest>pm("Test", 1, 24).field("F", offset, width);
        int shift = 24 * 8 - offset - width;
        BigInteger ones = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
        BigInteger before = new BigInteger(1, bytes);
        assertThat(field.read(bytes))
                .isEqualTo(before.shiftRight(shift).and(ones).longValue());

        byte[] changed = bytes.clone();
        field.write(changed, noise & field.max());
        assertThat(new BigInteger(1, changed))
                .isEqualTo(before.andNot(ones.shiftLeft(shift))
                        .or(BigInteger.valueOf(noise).and(ones).shiftLeft(shift)));
    }

    @Test
    void aValueTooWideIsRefusedNotCut() {
        assertThatThrownBy(() -> PortInfo.LAYOUT.builder().set(PortInfo.LMC, 8)).hasMessageContaining("PortInfo.LMC");
    }

    @Test
    void aFieldMustLieWithinItsAttribute() {
        assertThatThrownBy(() -> Layout.smp("Test", 1).field("F", 505, 8)).hasMessageContaining("outside");
        assertThatThrownBy(() -> Layout.smp("Test", 1).array("F", 8, 16, 32)).hasMessageContaining("outside");
    }

    @Test
    void aLayoutInUseCannotBeChanged() {
        NodeInfo.LAYOUT.builder();
        assertThatThrownBy(() -> NodeInfo.LAYOUT.field("More", 320, 8)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(NodeInfo.GUID::secret).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void theComponentMaskFollowsTheFieldsSet() {
        assertThat(PathRecord.LAYOUT
                        .builder()
                        .set(PathRecord.SERVICE_ID, 0)
                        .set(PathRecord.DGID, new byte[16])
                        .set(PathRecord.SL, 1)
                        .componentMask())
                .isEqualTo(0x8007);
    }

    @Test
    void keysAreShownOnlyOnRequest() {
        Data<PortInfo> info =
                PortInfo.LAYOUT.builder().set(PortInfo.M_KEY, 0xfeed).build();
        assertThat(info.dump(false) + info + json(info.json(false)))
                .doesNotContain("feed")
                .contains("\"Mkey\": null");
        assertThat(info.dump(true)).contains("0x000000000000feed");
    }

    @Test
    void wideCountersAreDecimalStringsInJson() {
        Data<PortCountersExtended> counters = PortCountersExtended.LAYOUT
                .builder()
                .set(PortCountersExtended.XMIT_DATA, -1)
                .set(PortCountersExtended.PORT_SELECT, 200)
                .build();
        assertThat(json(counters.json(false)))
                .contains("\"PortXmitData\": \"18446744073709551615\"", "\"PortSelect\": 200");
    }

    @Test
    void aDescriptionMayFillItsBytesAndCannotSteerATerminal() {
        assertThat(NodeDescription.of("x".repeat(70)).text(NodeDescription.TEXT))
                .isEqualTo("x".repeat(64));
        assertThat(NodeDescription.of("a\033[2J\nb\u202ec").text(NodeDescription.TEXT))
                .isEqualTo("a [2J b c");
    }

    private static String json(Json json) {
        StringWriter out = new StringWriter();
        json.print(out);
        return out.toString();
    }
}
