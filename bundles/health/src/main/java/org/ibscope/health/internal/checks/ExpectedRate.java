package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The values of --expect-speed and --expect-width. */
final class ExpectedRate {
    static final Setting SPEED = Setting.value(
                    "expect-speed", "SPEED", "Warn of cables that run slower than this, such as NDR.")
            .validatedBy(ExpectedRate::speed);
    static final Setting WIDTH = Setting.value(
                    "expect-width", "WIDTH", "Warn of cables that run narrower than this, such as 4x.")
            .validatedBy(ExpectedRate::width);

    private ExpectedRate() {}

    /** By name, or as ibdiagnet's --ls has it, by the gigabits a second of one lane. */
    static LinkSpeed speed(String text) {
        return Stream.of(LinkSpeed.values())
                .filter(speed -> speed.name().equalsIgnoreCase(text)
                        || String.valueOf(speed.gbps())
                                .replaceFirst("\\.0$", "")
                                .equals(text))
                .findFirst()
                .orElseThrow(() -> refusal(SPEED, text, LinkSpeed.values()));
    }

    static LinkWidth width(String text) {
        return Stream.of(LinkWidth.values())
                .filter(width -> width.toString().equalsIgnoreCase(text)
                        || String.valueOf(width.lanes()).equals(text))
                .findFirst()
                .orElseThrow(() -> refusal(WIDTH, text, LinkWidth.values()));
    }

    private static InputException refusal(Setting option, String text, Object[] choices) {
        return new InputException(
                "--" + option.name() + " takes one of " + Text.all(List.of(choices)) + ", not " + Text.quote(text));
    }
}
