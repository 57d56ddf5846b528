package org.ibscope.phy.internal.registers;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** What a module measures. */
public enum Sensor {
    TEMPERATURE(0, "temperature", "\u00b0C"),
    VOLTAGE(1, "voltage", "V"),
    TX_POWER(2, "sent light", "dBm"),
    RX_POWER(3, "received light", "dBm"),
    BIAS(4, "laser bias", "mA");

    private final int bit;

    private final String words;
    private final String unit;

    Sensor(int bit, String words, String unit) {
        this.bit = bit;
        this.words = words;
        this.unit = unit;
    }

    /** Its bit in the mask of what a module measures. */
    public int bit() {
        return bit;
    }

    public boolean isPerLane() {
        return this != TEMPERATURE && this != VOLTAGE;
    }

    public String unit() {
        return unit;
    }

    /** A value as people read it, without the unit. */
    public String digits(double value) {
        return BigDecimal.valueOf(value)
                .setScale(this == VOLTAGE ? 2 : 1, RoundingMode.HALF_UP)
                .toPlainString();
    }

    public String text(double value) {
        return digits(value) + " " + unit;
    }

    @Override
    public String toString() {
        return words;
    }
}
