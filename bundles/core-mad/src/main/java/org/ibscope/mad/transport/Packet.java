package org.ibscope.mad.transport;

/**
 * What a channel received.
 *
 * @param mad a whole reply, with RMPP segments joined; the receiver owns the array
 * @param timedOut if set, {@code mad} is the start of a request that got no answer
 * @param nanos when it came, as System.nanoTime tells time
 */
public record Packet(byte[] mad, boolean timedOut, long nanos) {
    /** One that has come now. */
    public Packet(byte[] mad, boolean timedOut) {
        this(mad, timedOut, System.nanoTime());
    }
}
