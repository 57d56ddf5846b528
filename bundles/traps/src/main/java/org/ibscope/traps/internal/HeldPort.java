package org.ibscope.traps.internal;

import java.util.Objects;
import java.util.function.Consumer;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NoticeReceiver;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.Notice;
import org.ibscope.util.IbException;

/**
 * A local port whose Reports we hold. They are answered on a thread of their own, which no question to a busy SA holds up.
 * The SA keeps subscriptions by port, so only the holder may touch them.
 */
final class HeldPort implements AutoCloseable {
    final String name;
    final Subscription subscription;

    private final SessionOptions options;
    private final MadSession session;
    private final NoticeReceiver receiver;
    private final Thread thread;
    private volatile boolean isClosed;

    /** @throws IbException if the port cannot be opened, or another program holds its Reports */
    HeldPort(MadService mad, SessionOptions options, Consumer<Data<Notice>> noticed) {
        this.options = options;
        session = mad.open(options.withWrites());
        try {
            name = session.localPort().name();
            receiver = session.receiveNotices();
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        subscription = new Subscription(new SaRegistry(session), System::nanoTime);
        thread = new Thread(() -> receive(noticed), "ibscope traps");
        thread.setDaemon(true);
        thread.start();
    }

    private void receive(Consumer<Data<Notice>> noticed) {
        try {
            while (!isClosed) {
                receiver.next().ifPresent(noticed);
            }
        } catch (IbException e) {
            // The port has gone. The subscriber sees that this thread has ended, and opens it again.
        }
    }

    /** Whether it still works, and is the port that the watch uses. */
    boolean serves(SessionOptions wanted) {
        return thread.isAlive() && Objects.equals(options.device(), wanted.device()) && options.port() == wanted.port();
    }

    @Override
    public void close() {
        try {
            subscription.end();
        } catch (IbException e) {
            // The SA is out of reach. Its Reports will go unanswered, which it only logs.
        } finally {
            isClosed = true;
            receiver.close();
            session.close();
        }
    }
}
