package org.ibscope.support.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.ibscope.capture.Attributes;
import org.ibscope.fabric.check.SerialNumbers;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.transport.MadHeader;

/** What is known of where MADs hold text. Of a vendor's attribute that no bundle describes, any byte may be a serial number. */
record KnownAttributes(List<SerialNumbers> serials, List<Layout<?>> layouts) {
    private static final int FIRST_OF_VENDORS = 0xff00;
    private static final List<MadClass> STANDARD = List.of(MadClass.SA, MadClass.PM, MadClass.CC);

    /** Several bundles read their own parts of these two, whose only text is the board's type. */
    private static final List<Layout<?>> SHARED =
            List.of(MlnxExtPortInfo.LAYOUT, Layout.of("GeneralInfo", MadClass.vendor(0x0a, 0), 0x17, 0));

    /** The same for a request and its answer. */
    boolean includes(byte[] mad) {
        return isKnownWhole(mad) || layouts.stream().anyMatch(layout -> Attributes.isAbout(mad, layout));
    }

    private boolean isKnownWhole(byte[] mad) {
        boolean isStandard = MadHeader.isSmp(mad)
                || STANDARD.stream().anyMatch(madClass -> madClass.id() == MadHeader.CLASS.read(mad));
        return (isStandard
                        && MadHeader.ATTRIBUTE.read(mad) < FIRST_OF_VENDORS
                        && !Attributes.isAbout(mad, ServiceRecord.LAYOUT))
                || SHARED.stream().anyMatch(layout -> Attributes.isAbout(mad, layout))
                || serials.stream().anyMatch(vendor -> vendor.knows(mad));
    }

    /** Where an answer has text. If only a layout describes it, all but that and the declared numbers is erased. */
    List<SerialNumbers.Place> reduce(byte[] answer) {
        if (isKnownWhole(answer)) {
            return serials.stream()
                    .filter(vendor -> vendor.knows(answer))
                    .flatMap(vendor -> vendor.in(answer).stream())
                    .toList();
        }
        List<Layout<?>> fitting = layouts.stream()
                .filter(layout -> Attributes.isAbout(answer, layout))
                .toList();
        byte[] original = answer.clone();
        int start = fitting.stream()
                .mapToInt(layout -> layout.madClass().dataOffset())
                .min()
                .orElse(MadHeader.COMMON_SIZE);
        // A directed route follows the data of an SMP.
        int end = Math.min(answer.length, MadHeader.isSmp(answer) ? MadHeader.DR_PATH.offset() / 8 : answer.length);
        Arrays.fill(answer, Math.min(start, end), end, (byte) 0);
        BitSet kept = new BitSet();
        fitting.forEach(layout -> layout.members().forEach(member -> {
            int first = layout.madClass().dataOffset() * 8 + member.offset();
            kept.set(first, first + span(member));
        }));
        kept.stream()
                .filter(bit -> bit / 8 < end)
                .forEach(bit -> answer[bit / 8] |= (byte) (original[bit / 8] & (0x80 >> (bit % 8))));
        return fitting.stream()
                .flatMap(layout -> layout.members().stream()
                        .filter(BytesField.class::isInstance)
                        .map(member -> new SerialNumbers.Place(
                                layout.madClass().dataOffset() + member.offset() / 8, member.width() / 8)))
                .distinct()
                .toList();
    }

    private static int span(Member<?> member) {
        return member.width() + (member instanceof ArrayField<?> array ? (array.length() - 1) * array.stride() : 0);
    }
}
