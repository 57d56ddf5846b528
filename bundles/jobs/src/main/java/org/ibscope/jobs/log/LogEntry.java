package org.ibscope.jobs.log;

/**
 * What one line of a log says. A text is empty if the line does not give it.
 *
 * @param host the one that wrote the line
 * @param device such as "mlx5_0", or "mlx5_0:1" with its port
 * @param peer a host's name, an IP address, or what {@link #lid} gives
 * @param error in words, such as "local protection error"
 */
public record LogEntry(Kind kind, String host, String device, String peer, String error) {
    public static final String LID = "LID ";

    public enum Kind {
        /** The peer did not answer. The fault is at either end, or between them. */
        NO_ANSWER,
        /** The host's own port or adapter failed. */
        PORT_FAILED,
        /** Work that was cancelled after an earlier error. */
        FLUSH,
        /** An error in a host's memory or software. */
        HOST_ERROR,
        /** An error on Ethernet. */
        ROCE_ERROR,
        /** An error that does not tell whose fault it is. */
        OTHER_ERROR,
        /** It gives the peer of the host's previous entry. */
        PEER,
        /** {@code peer} is the host's own address. */
        OWN_ADDRESS,
        /** The host uses only Ethernet adapters. */
        ONLY_ROCE
    }

    public static String lid(int lid) {
        return LID + lid;
    }
}
