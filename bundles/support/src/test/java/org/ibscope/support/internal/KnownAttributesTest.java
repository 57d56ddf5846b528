package org.ibscope.support.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.capture.CaptureReader;
import org.ibscope.capture.CaptureWriter;
import org.ibscope.capture.Entry;
import org.ibscope.fabric.check.Setting;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Numbers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What another vendor's bundle reads or takes. */
class KnownAttributesTest {
    private static final int DESCRIBED = 0x70;

    @TempDir
    Path folder;

    private static Entry.Mad answer(int madClass, int attribute) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.CLASS.write(mad, madClass);
        MadHeader.ATTRIBUTE.write(mad, attribute);
        MadHeader.RESPONSE.write(mad, 1);
        byte[] data = "7...SECRET01....SECRET02".getBytes(ISO_8859_1);
        System.arraycopy(data, 0, mad, 64, data.length);
        return new Entry.Mad("mlx5_0 port 1", false, 1, 2, 3, 0, mad);
    }

    @Test
    void ofAVendorsAttributeOnlyDeclaredNumbersStay() throws IOException {
        Layout<Void> layout = Layout.of("Board", MadClass.vendor(0x0b, 0), DESCRIBED, 64);
        layout.field("Fans", 320, 8);
        layout.text("Serial", 352, 96);
        Path raw = folder.resolve("raw"), packed = folder.resolve("packed");
        try (CaptureWriter writer = new CaptureWriter(raw)) {
            List.of(answer(0x0b, DESCRIBED), answer(0x0b, 0x71), answer(0x01, 0xff60), answer(0x0a, 0x51))
                    .forEach(writer::add);
        }

        assertThat(new AnonymousCapture(Pseudonyms.of(name -> name), new KnownAttributes(List.of(), List.of(layout)))
                        .copy(raw, packed))
                .hasSize(3)
                .contains("attribute 0xff60 of class 0x01");
        assertThat(Files.readString(packed, ISO_8859_1)).doesNotContain("SECRET");
        List<Entry> left = new ArrayList<>();
        CaptureReader.read(packed, left::add);
        assertThat(left).hasSize(1);
        assertThat(new String(((Entry.Mad) left.get(0)).bytes(), 64, 12, ISO_8859_1))
                .isEqualTo("7\0\0\0serial-1");
    }

    @Test
    void anOptionThatTakesAnyTextMayHoldAName() {
        Setting any = Setting.value("site", "NAME", "");
        assertThat(SiteFiles.isFreeText(any, "gpu[01-04]")).isTrue();
        assertThat(SiteFiles.isFreeText(any, "10.1.2.3")).isTrue();
        assertThat(SiteFiles.isFreeText(any, "1e-5")).isFalse();
        assertThat(SiteFiles.isFreeText(any.validatedBy(text -> Numbers.parseInt("site", text, 0, 99)), "0x1f"))
                .isFalse();
    }
}
