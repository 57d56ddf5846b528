package org.ibscope.mad.transport;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** An open local port. One thread receives while others, one at a time, send. Failures are IbExceptions. */
@ConsumerType
public interface Channel extends AutoCloseable {
    /** The port as it is now. */
    LocalPort port();

    /** Sends one request, once. Its reply or its timeout comes through {@link #receive}, unless it is lost unreported. */
    void send(Destination destination, byte[] mad, int timeoutMillis);

    /** The next packet, or null if none comes in time. */
    @Nullable
    Packet receive(int timeoutMillis);

    /** Called once no other call is under way. */
    @Override
    void close();
}
