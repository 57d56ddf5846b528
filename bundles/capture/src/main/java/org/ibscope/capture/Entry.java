package org.ibscope.capture;

import org.ibscope.util.JsonInput;

/** What a capture file holds. */
public sealed interface Entry {
    /**
     * A whole MAD, with its RMPP segments joined. A request that no answer follows has timed out.
     *
     * @param port the local port's name
     * @param nanos since 1970
     * @param from the sender's LID; 0 if it is not known
     */
    @SuppressWarnings("ArrayRecordComponent") // Whoever is given the entry owns the array.
    record Mad(String port, boolean isSent, long nanos, int from, int to, int serviceLevel, byte[] bytes)
            implements Entry {}

    /** What a replay needs besides MADs, such as the host's adapters. Wireshark does not show it. */
    record Note(JsonInput json) implements Entry {}
}
