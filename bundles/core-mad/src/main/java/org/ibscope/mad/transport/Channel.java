package org.ibscope.mad.transport;

import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** An open local port. One thread receives while others, one at a time, send. Failures are IbExceptions. */
@ConsumerType
public interface Channel extends AutoCloseable {
    /** The port as it is now. Any thread may ask at any time. */
    LocalPort port();

    /**
     * Sends one request, once. Its reply or its timeout comes through {@link #receive}, unless it is lost unreported. After a reported timeout its TID may be sent again.
     *
     * @throws MadException of kind CANCELLED if the port is gone, and only a new channel can help
     */
    void send(Destination destination, byte[] mad, int timeoutMillis);

    /** The next packet, or null if none comes in time. */
    @Nullable
    Packet receive(int timeoutMillis);

    /** Starts to take the Gets of a class from other nodes. What it returns is closed before this channel is. */
    default Listener listen(MadClass madClass) {
        throw new IbException("This transport cannot serve requests");
    }

    /** The same for the SA's Reports. */
    default Listener listenForReports() {
        throw new IbException("This transport cannot receive traps");
    }

    /** Called once no other call is under way. */
    @Override
    void close();
}
