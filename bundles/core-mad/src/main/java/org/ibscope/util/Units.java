package org.ibscope.util;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;

/** Values as people write them. They are rounded, so JSON and CSV do not use this. The pages' amounts.js has the same rules. */
public final class Units {
    /** These take a prefix, as in 956 TB. */
    private static final Map<String, String> SCALED = Map.of(
            "bytes", "B",
            "bytes_per_second", "B/s",
            "bits", "b",
            "bits_per_second", "b/s",
            "ticks_per_second", "ticks/s");

    private static final Map<String, String> SYMBOLS = Map.of(
            "celsius", "\u00b0C",
            "dbm", "dBm",
            "db", "dB",
            "volts", "V",
            "amperes", "A",
            "milliamps", "mA",
            "watts", "W",
            "seconds", "s",
            "meters", "m",
            "percent", "%");

    private Units() {}

    /**
     * "956 TB", "45.5 °C", "-0.5 dBm", "4e-11".
     *
     * @param unit as a quantity has it, such as {@code celsius}; or empty
     */
    public static String text(double value, String unit) {
        String scaled = SCALED.get(unit);
        if (scaled != null && Double.isFinite(value)) {
            return (value < 0 ? "-" : "") + Text.scaled(Math.abs(value), scaled);
        }
        boolean inTenths = unit.equals("celsius") || unit.equals("dbm") || unit.equals("db");
        return (number(inTenths && Math.abs(value) < 1e9 ? Math.round(value * 10) / 10.0 : value) + " "
                        + SYMBOLS.getOrDefault(unit, unit.replace('_', ' ')))
                .strip();
    }

    /** The same for a quantity's value. One whose id ends in {@code _ok} is "yes" or "no". */
    public static String text(String id, double value, String unit) {
        return id.endsWith("_ok") && unit.isEmpty() && (value == 0 || value == 1)
                ? (value == 1 ? "yes" : "no")
                : text(value, unit);
    }

    /** "3.29", "12,480", and with an exponent if very small or very large: "2.5e-7". */
    public static String number(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            return "unknown";
        }
        if (size != 0 && (size < 0.01 || size >= 1e12)) {
            return String.format(Locale.ROOT, "%.1e", value).replace(".0e", "e").replaceFirst("e\\+?(-?)0?", "e$1");
        }
        return size >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3, RoundingMode.HALF_UP))
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
