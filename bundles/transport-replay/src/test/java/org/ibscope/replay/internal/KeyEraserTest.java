package org.ibscope.replay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyEraserTest {
    /** The places are the specification's, in bytes: FROM-TO. */
    @ParameterizedTest
    @CsvSource({
        "NodeInfo,          0x81, 0x11,   256, 0,  24-32",
        "PortInfo,          0x81, 0x15,   256, 0,  24-32 64-72",
        "PortInfo cut,      0x01, 0x15,   68,  0,  24-32 64-68",
        "SMInfo,            0x01, 0x20,   256, 0,  24-32 72-80",
        "a vendor's,        0x01, 0xff01, 256, 0,  24-32 66-68",
        "a register,        0x0a, 0x51,   256, 0,  24-32",
        "CongestionKeyInfo, 0x21, 0x12,   256, 0,  24-32 64-72",
        "PortInfoRecords,   0x03, 0x12,   272, 9,  36-44 60-68 132-140 204-212",
        "SMInfoRecords,     0x03, 0x18,   113, 4,  36-44 68-76 100-108",
        "ServiceRecord,     0x03, 0x31,   256, 0,  36-44 88-104",
        "trap 256,          0x03, 0x02,   256, 0,  36-44 80-88"
    })
    void onlyTheKeysAreErased(String what, int madClass, int attribute, int length, int stride, String places) {
        byte[] mad = new byte[length];
        Arrays.fill(mad, (byte) 0xff);
        MadHeader.CLASS.write(mad, madClass);
        MadHeader.ATTRIBUTE.write(mad, attribute);
        MadHeader.SA_RECORD_STRIDE.write(mad, stride);
        if (what.equals("trap 256")) {
            mad[60] = 1;
            mad[61] = 0;
        }
        Layout<String> vendors = Layout.smp("Vendor", 0xff01);
        vendors.field("Key", 16, 16).secret();
        byte[] erased = new KeyEraser(Stream.of(vendors)).erased(mad);
        assertThat(IntStream.range(0, length).filter(at -> erased[at] != mad[at] && erased[at] == 0))
                .containsExactlyElementsOf(Stream.of(places.split(" "))
                        .map(place -> place.split("-", 2))
                        .flatMap(ends -> IntStream.range(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]))
                                .boxed())
                        .toList());
    }
}
