package org.ibscope.phy.internal.registers;

import java.util.Set;

/** A link's forward error correction, by NVIDIA's code for it. */
public record FecMode(int code) {
    public static final FecMode UNKNOWN = new FecMode(-1);

    private static final Set<Integer> KP4 = Set.of(4, 5, 6, 7, 8, 11, 12),
            RETRANSMITS = Set.of(5, 8, 11, 12, 13, 14, 15, 16, 17, 18);

    /** Whether it is the strong code, which corrects 15 symbols in a codeword. */
    public boolean isKp4() {
        return KP4.contains(code);
    }

    /** Whether the link sends again what FEC could not correct. */
    public boolean retransmits() {
        return RETRANSMITS.contains(code);
    }

    @Override
    public String toString() {
        String name = switch (code) {
            case -1 -> "unknown";
            case 0 -> "none";
            case 1 -> "Fire code";
            case 2 -> "RS(528,514)";
            case 3, 13 -> "RS(271,257)";
            case 4, 6, 7, 11, 12 -> "RS(544,514)";
            case 5, 8 -> "RS(546,516)";
            case 9, 10, 14, 15 -> "RS(272,258)";
            case 16, 17, 18 -> "RS(288,258)";
            default -> "mode " + code;
        };
        return retransmits() ? name + " with retransmission" : name;
    }
}
