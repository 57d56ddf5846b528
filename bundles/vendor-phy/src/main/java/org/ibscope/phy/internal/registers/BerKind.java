package org.ibscope.phy.internal.registers;

import java.util.Locale;

/** Where on its way a bit error is counted. The worst comes first. */
public enum BerKind {
    /** After FEC and retransmission: data is lost. */
    SYMBOL,
    /** After FEC. */
    EFFECTIVE,
    /** Before FEC. */
    RAW;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
