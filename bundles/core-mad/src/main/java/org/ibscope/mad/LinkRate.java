package org.ibscope.mad;

import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A link's width and speed, written {@code 4xHDR}. It keeps the raw codes, so that an unknown one can be shown. */
public record LinkRate(int widthCode, LinkSpeed.Group speedGroup, int speedCode) {
    private static final Pattern TEXT = Pattern.compile("(\\d+[xX]) *(\\w+)");
    private static final LinkWidth[] WIDTHS = LinkWidth.values();
    private static final LinkSpeed[] SPEEDS = LinkSpeed.values();

    public static LinkRate of(LinkWidth width, LinkSpeed speed) {
        return new LinkRate(width.code(), speed.group(), speed.code());
    }

    /** Reads {@code 4xHDR} or {@code 4x HDR}, in any letter case. */
    public static LinkRate parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (parts.matches()) {
            for (LinkWidth width : WIDTHS) {
                for (LinkSpeed speed : SPEEDS) {
                    if (speed.name().equalsIgnoreCase(parts.group(2))
                            && width.toString().equalsIgnoreCase(parts.group(1))) {
                        return of(width, speed);
                    }
                }
            }
        }
        throw new InputException("link rate " + Text.quote(text) + " is not a width and a speed such as 4xHDR");
    }

    /** Null if the code is unknown. */
    public @Nullable LinkWidth width() {
        for (LinkWidth width : WIDTHS) {
            if (width.code() == widthCode) {
                return width;
            }
        }
        return null;
    }

    /** Null if the code is unknown. */
    public @Nullable LinkSpeed speed() {
        for (LinkSpeed speed : SPEEDS) {
            if (speed.group() == speedGroup && speed.code() == speedCode) {
                return speed;
            }
        }
        return null;
    }

    /** The bytes a second that it leaves for packets. Empty if a code is unknown. */
    public OptionalDouble dataBytesPerSecond() {
        return bytesPerSecond(LinkSpeed::dataGbps);
    }

    /** The same with the coding included. */
    public OptionalDouble signalBytesPerSecond() {
        return bytesPerSecond(LinkSpeed::signalGbps);
    }

    private OptionalDouble bytesPerSecond(ToDoubleFunction<LinkSpeed> gbps) {
        LinkWidth width = width();
        LinkSpeed speed = speed();
        return width == null || speed == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(width.lanes() * gbps.applyAsDouble(speed) * 1e9 / Byte.SIZE);
    }

    public String widthText() {
        return Objects.toString(width(), "?(" + widthCode + ")");
    }

    public String speedText() {
        return Objects.toString(speed(), "?(" + speedGroup.name().toLowerCase(Locale.ROOT) + " " + speedCode + ")");
    }

    @Override
    public String toString() {
        return widthText() + speedText();
    }
}
