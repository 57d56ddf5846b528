package org.ibscope.porttools.internal.cc;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import org.ibscope.mad.cc.CongestionControlTable;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;

/** Reads ibccconfig's values, each into its field. One that does not fit is refused, never cut. */
final class ValueParser {
    private final Deque<String> words;

    ValueParser(List<String> words) {
        this.words = new ArrayDeque<>(words);
    }

    int left() {
        return words.size();
    }

    String next(String what) {
        if (words.isEmpty()) {
            throw new InputException("A value for " + what + " is missing; ibccconfig --help lists each operation's");
        }
        return words.remove();
    }

    void requireEnd() {
        if (!words.isEmpty()) {
            throw new InputException("Did not expect " + Text.quote(words.getFirst())
                    + "; ibccconfig --help lists each operation's values");
        }
    }

    /** Sets each field to the next number. */
    <T> Data.Builder<T> numbers(Data.Builder<T> data, List<Field<T>> fields) {
        fields.forEach(field -> data.set(field, number(field, next(field.name()))));
        return data;
    }

    private static long number(Field<?> field, String text) {
        return Numbers.parse(field.name(), text, 0, field.max());
    }

    /** Sets a mask to the next number, which is in hex with or without 0x. */
    <T> void mask(Data.Builder<T> data, BytesField<T> field) {
        String text = next(field.name());
        String digits = text.replaceFirst("^0[xX]", "");
        int room = field.width() / 4;
        if (!digits.matches("\\p{XDigit}{1," + room + "}")) {
            throw new InputException(field.name() + " " + Text.quote(text) + " is not 1 to " + room + " hex digits");
        }
        data.set(field, HexFormat.of().parseHex("0".repeat(room - digits.length()) + digits));
    }

    Data<CongestionControlTable.Delay> delay(String what) {
        String text = next(what);
        List<String> parts = List.of(text.split(":", -1));
        if (parts.size() != 2) {
            throw new InputException(what + " " + Text.quote(text) + " is not written SHIFT:MULTIPLIER");
        }
        return new ValueParser(parts)
                .numbers(
                        CongestionControlTable.Delay.ENTRY.builder(),
                        List.of(CongestionControlTable.Delay.SHIFT, CongestionControlTable.Delay.MULTIPLIER))
                .build();
    }
}
