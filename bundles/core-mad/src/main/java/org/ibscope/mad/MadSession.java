package org.ibscope.mad;

import java.util.function.Predicate;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.LocalPort;
import org.osgi.annotation.versioning.ProviderType;

/** One caller's use of a local port. Threads may share it. Closing it cancels what it has under way. */
@ProviderType
public interface MadSession extends AutoCloseable {
    /** The local port as it is now. */
    LocalPort localPort();

    /** What it was opened with. */
    SessionOptions options();

    /** Starts a batch of requests. */
    Batch batch();

    /** Sends one request and waits for its end. Throws only as {@link Batch#drain} does. */
    <T> Reply<T> call(Request<T> request);

    /**
     * Reads one attribute.
     *
     * @throws MadException if that fails
     */
    default <T> Data<T> get(Address address, Layout<T> layout, int modifier) {
        return call(Request.get(address, layout, modifier)).data();
    }

    /**
     * Sends a Set. If no answer comes, the attribute is read back, and the Set is sent again only if {@code applied}
     * says of what was read that the write did not take effect.
     *
     * @return the attribute after the write
     * @throws MadException if the write failed, or if its outcome is unknown
     */
    <T> Data<T> write(Request<T> set, Predicate<Data<T>> applied);

    /**
     * Answers the Gets of a class that come to the local port, on the calling thread. It never returns.
     *
     * @throws MadException of kind CANCELLED once the thread is interrupted, the deadline passes or the session is closed
     */
    void serve(MadClass madClass, Responder responder);

    /**
     * Starts to take the SA's Reports to the local port. It subscribes to none.
     *
     * @throws IbException if another program has them
     */
    NoticeReceiver receiveNotices();

    /** Tells the log of writes what the device at an address is called. */
    void describe(Address address, String name);

    /** How many MADs it has sent, retries included. */
    long sent();

    @Override
    void close();
}
