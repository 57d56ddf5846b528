package org.ibscope.mad.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.sa.NodeRecord;

/**
 * A session's batch. Answers are collected, and the questions that their handlers ask are passed on, several at a time:
 * the engine's reader then has its lock almost to itself.
 */
final class SessionBatch implements Batch {
    private static final int BUNCH = 64;

    private final Engine engine;
    private final SessionState caller;
    private final Mailbox mailbox = new Mailbox();
    private final Deque<Exchange<?>> ended = new ArrayDeque<>();
    private final List<Exchange<?>> unsent = new ArrayList<>();
    private int open;
    private boolean draining;

    SessionBatch(Engine engine, SessionState caller) {
        this.engine = engine;
        this.caller = caller;
    }

    @Override
    public <T> void submit(Request<T> request, Consumer<Reply<T>> handler) {
        PortKeys keys = caller.keys;
        Request<NodeRecord> first = keys == null ? null : keys.lookUp(request);
        if (keys == null || first == null) {
            queue(request, handler);
        } else {
            queue(first, reply -> {
                keys.learn(first, reply);
                queue(request, handler);
            });
        }
    }

    private <T> void queue(Request<T> request, Consumer<Reply<T>> handler) {
        unsent.add(new Exchange<>(request, caller, mailbox, handler));
        open++;
        if (!draining || unsent.size() >= BUNCH) {
            send();
        }
    }

    private void send() {
        if (!unsent.isEmpty()) {
            engine.submit(unsent);
            unsent.clear();
        }
    }

    @Override
    public void drain() {
        draining = true;
        try {
            while (open > 0) {
                Exchange<?> exchange = next();
                open--;
                MadException failure = exchange.failure();
                if (failure != null && failure.kind() == MadException.Kind.CANCELLED) {
                    throw failure;
                }
                exchange.runHandler();
            }
        } finally {
            draining = false;
        }
    }

    private Exchange<?> next() {
        while (true) {
            long nanosLeft = caller.requireTime();
            if (!ended.isEmpty()) {
                return ended.remove();
            }
            send();
            try {
                // Most of what is open must stay on its way meanwhile, or the window would run empty.
                mailbox.collect(ended, Math.max(1, Math.min(BUNCH, open / 4)), nanosLeft);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        if (open > 0) {
            engine.cancel(caller, exchange -> exchange.mailbox.equals(mailbox));
            mailbox.clear();
            ended.clear();
            unsent.clear();
            open = 0;
        }
    }
}
