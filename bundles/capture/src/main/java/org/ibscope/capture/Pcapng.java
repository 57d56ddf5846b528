package org.ibscope.capture;

/** The numbers of the pcapng format that are used here. Ours is big-endian. */
final class Pcapng {
    static final int SECTION = 0x0a0d0d0a, INTERFACE = 1, PACKET = 6;

    /** Types for local use, which other programs skip: a note's JSON, and the CRC-32 of all that came before. */
    static final int NOTE = 0x80494201, CHECKPOINT = 0x80494202;

    static final int BYTE_ORDER = 0x1a2b3c4d, LINK_ERF = 197;
    static final short APPLICATION = 4, INTERFACE_NAME = 2, TIME_UNIT = 9, FLAGS = 2;
    static final int INBOUND = 1, OUTBOUND = 2;

    /** A block has its type and its length before its body, and its length again after it. */
    static final int FRAMING = 12;

    /** The application's name is followed by the version of our use of the format. */
    static final String WRITER = "ibscope capture ";

    static final int VERSION = 1;

    private Pcapng() {}

    static int padded(int length) {
        return (length + 3) & ~3;
    }
}
