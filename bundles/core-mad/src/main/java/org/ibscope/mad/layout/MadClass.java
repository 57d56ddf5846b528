package org.ibscope.mad.layout;

import org.jspecify.annotations.Nullable;

/**
 * A management class.
 *
 * @param dataOffset the byte of a MAD at which an attribute begins
 * @param oui the vendor's OUI, for classes 0x30 to 0x4f; else 0
 */
public record MadClass(int id, int version, int dataOffset, int oui) {
    /** Subnet management. The address decides whether it travels as class 0x01 or, directed, as 0x81. */
    public static final MadClass SMP = new MadClass(0x01, 1, 64, 0);

    public static final MadClass SA = new MadClass(0x03, 2, 56, 0);
    public static final MadClass PM = new MadClass(0x04, 1, 64, 0);

    /** Congestion control. */
    public static final MadClass CC = new MadClass(0x21, 2, 64, 0);

    /** A vendor class: 0x09 to 0x0f, which carry no OUI, or 0x30 to 0x4f, which need one. */
    public static MadClass vendor(int id, int oui) {
        if (id >= 0x09 && id <= 0x0f) {
            return new MadClass(id, 1, 24, 0);
        }
        if (id >= 0x30 && id <= 0x4f && oui != 0) {
            return new MadClass(id, 1, 40, oui);
        }
        throw new IllegalArgumentException("a vendor class is 0x09 to 0x0f, or 0x30 to 0x4f with an OUI");
    }

    // Written out, since a record's own are slow until the optimizing compiler has run.
    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MadClass that
                && id == that.id
                && version == that.version
                && dataOffset == that.dataOffset
                && oui == that.oui;
    }
}
