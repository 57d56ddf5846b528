package org.ibscope.mad.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NoticeReceiver;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Responder;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.LocalPort;

/** The caller's side of the engine: handlers run here, on the thread that drains. */
final class Session implements MadSession {
    private static final int WRITE_TRIES = 3;

    private final Engine engine;
    private final SessionState caller;
    private final Runnable onClose;

    Session(Engine engine, SessionState caller, Runnable onClose) {
        this.engine = engine;
        this.caller = caller;
        this.onClose = onClose;
    }

    @Override
    public LocalPort localPort() {
        return engine.port();
    }

    @Override
    public SessionOptions options() {
        return caller.options;
    }

    @Override
    public Batch batch() {
        return new SessionBatch(engine, caller);
    }

    @Override
    public <T> Reply<T> call(Request<T> request) {
        List<Reply<T>> replies = new ArrayList<>(1);
        try (Batch batch = batch()) {
            batch.submit(request, replies::add);
            batch.drain();
        }
        caller.passWarningsOn();
        return replies.get(0);
    }

    @Override
    public <T> Data<T> write(Request<T> set, Predicate<Data<T>> applied) {
        for (int tries = 1; ; tries++) {
            Reply<T> reply = call(set);
            MadException failure = reply.failure();
            if (failure == null || failure.kind() != Kind.NO_ANSWER) {
                return reply.data();
            }
            // The written data goes along, because it holds the selector of a general service's attribute.
            Reply<T> readBack = call(Request.get(set.address(), set.payload(), set.modifier()));
            if (!readBack.ok()) {
                throw new MadException(
                        Kind.NO_ANSWER,
                        0,
                        failure.getMessage() + ", nor could it be read back: it may or may not have taken effect");
            }
            if (applied.test(readBack.data())) {
                return readBack.data();
            }
            if (tries == WRITE_TRIES) {
                throw new MadException(
                        Kind.NO_ANSWER,
                        0,
                        "No answer to " + set + " from " + set.address() + " after " + tries
                                + " tries; reading back shows that it had no effect");
            }
        }
    }

    @Override
    public void serve(MadClass madClass, Responder responder) {
        Server server = engine.listen(caller, madClass, channel -> channel.listen(madClass));
        try {
            while (true) {
                caller.requireTime();
                engine.requireOpen(caller);
                server.step(responder);
            }
        } finally {
            engine.release(server);
        }
    }

    @Override
    public NoticeReceiver receiveNotices() {
        return new ReportReceiver(engine, caller);
    }

    @Override
    public void describe(Address address, String name) {
        caller.deviceNames.put(address.toString(), name);
    }

    @Override
    public long sent() {
        return caller.sent.get();
    }

    @Override
    public void close() {
        onClose.run();
        caller.passWarningsOn();
    }
}
