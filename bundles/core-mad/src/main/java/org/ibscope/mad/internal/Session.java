package org.ibscope.mad.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Responder;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.LocalPort;

/** The caller's side of the engine: handlers run here, on the thread that drains. */
final class Session implements MadSession {
    private static final int WRITE_TRIES = 3, BACKLOG = 512;

    private final Engine engine;
    private final Caller caller;
    private final Runnable onClose;
    private final long openedNanos = System.nanoTime();

    Session(Engine engine, Caller caller, Runnable onClose) {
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
        return new Mailbox();
    }

    @Override
    public <T> Reply<T> call(Request<T> request) {
        List<Reply<T>> replies = new ArrayList<>(1);
        try (Batch batch = batch()) {
            batch.submit(request, replies::add);
            batch.drain();
        }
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
                                + " tries; reading back shows that it took no effect");
            }
        }
    }

    @Override
    public void serve(MadClass madClass, Responder responder) {
        Server server = engine.listen(caller, madClass);
        try {
            Duration deadline = caller.options.deadline();
            while (!Thread.currentThread().isInterrupted()) {
                engine.requireOpen(caller);
                if (deadline != null && nanosLeft(deadline) <= 0) {
                    throw gaveUp(deadline);
                }
                server.step(responder);
            }
            throw new MadException(Kind.CANCELLED, 0, "Interrupted");
        } finally {
            engine.release(server);
        }
    }

    private long nanosLeft(Duration deadline) {
        return deadline.toNanos() - (System.nanoTime() - openedNanos);
    }

    private static MadException gaveUp(Duration deadline) {
        return new MadException(Kind.CANCELLED, 0, "Gave up at the deadline of " + deadline.toMillis() + " ms");
    }

    @Override
    public long sent() {
        return caller.sent.get();
    }

    @Override
    public void close() {
        onClose.run();
    }

    private final class Mailbox implements Batch {
        private final BlockingQueue<Exchange<?>> ended = new LinkedBlockingQueue<>();
        private int open;

        @Override
        public <T> void submit(Request<T> request, Consumer<Reply<T>> handler) {
            open++;
            engine.submit(new Exchange<>(request, caller, ended, handler));
        }

        @Override
        public void drain() {
            while (open > 0) {
                Exchange<?> exchange = next();
                open--;
                MadException failure = exchange.failure();
                if (failure != null && failure.kind() == Kind.CANCELLED) {
                    throw failure;
                }
                exchange.runHandler();
            }
        }

        private Exchange<?> next() {
            Duration deadline = caller.options.deadline();
            try {
                // Being woken for each answer costs more than handling it. With this many to come, they may gather a
                // while.
                if (open > BACKLOG && ended.isEmpty()) {
                    Thread.sleep(1);
                }
                if (deadline == null) {
                    return ended.take();
                }
                long left = nanosLeft(deadline);
                Exchange<?> exchange = left > 0 ? ended.poll(left, TimeUnit.NANOSECONDS) : null;
                if (exchange == null) {
                    throw gaveUp(deadline);
                }
                return exchange;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MadException(Kind.CANCELLED, 0, "Interrupted");
            }
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // The queue stands for this batch.
        public void close() {
            if (open > 0) {
                engine.cancel(caller, exchange -> exchange.mailbox == ended);
                ended.clear();
                open = 0;
            }
        }
    }
}
