package org.ibscope.mad.transport;

/**
 * Where a packet goes.
 *
 * @param pKeyIndex an index into the local port's partition table, not a key
 */
public record Destination(int lid, int queuePair, int qKey, int serviceLevel, int pKeyIndex) {
    /** The Q_Key of the general services on QP 1. */
    public static final int GENERAL_Q_KEY = 0x80010000;

    /** The same destination, by another entry of the partition table. */
    public Destination withPKeyIndex(int index) {
        return index == pKeyIndex ? this : new Destination(lid, queuePair, qKey, serviceLevel, index);
    }
}
