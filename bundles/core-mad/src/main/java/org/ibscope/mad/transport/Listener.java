package org.ibscope.mad.transport;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** The requests of one class that come to a local port. It is used by one thread at a time. Failures are IbExceptions. */
@ConsumerType
public interface Listener extends AutoCloseable {
    /**
     * A request that has come.
     *
     * @param wayBack sends a whole answer to the sender
     */
    @SuppressWarnings("ArrayRecordComponent") // The receiver owns the array.
    record Incoming(byte[] mad, Consumer<byte[]> wayBack) {}

    /** The next request, or null if none comes in time. */
    @Nullable
    Incoming receive(int timeoutMillis);

    @Override
    void close();
}
