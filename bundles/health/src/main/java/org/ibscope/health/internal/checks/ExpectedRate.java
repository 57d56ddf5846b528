package org.ibscope.health.internal.checks;

import org.ibscope.fabric.check.Setting;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;

/** The values of --expect-speed and --expect-width. */
final class ExpectedRate {
    static final Setting SPEED = Setting.value(
                    "expect-speed", "SPEED", "Warn of cables that run slower than this, such as NDR.")
            .validatedBy(ExpectedRate::speed);
    static final Setting WIDTH = Setting.value(
                    "expect-width", "WIDTH", "Warn of cables that run narrower than this, such as 4x.")
            .validatedBy(ExpectedRate::width);

    private ExpectedRate() {}

    static LinkSpeed speed(String text) {
        return LinkSpeed.parse("--" + SPEED.name(), text);
    }

    static LinkWidth width(String text) {
        return LinkWidth.parse("--" + WIDTH.name(), text);
    }
}
