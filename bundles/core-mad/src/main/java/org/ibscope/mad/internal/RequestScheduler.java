package org.ibscope.mad.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Decides which request of one kind, SMP or general, goes next: round-robin over callers, and over each one's nodes. */
final class RequestScheduler {
    private final Window window;
    private final int nodeWindow;
    private final ToIntFunction<SessionState> shareOf;
    private final Map<SessionState, Share> shares = new HashMap<>();
    private final ArrayDeque<Share> turns = new ArrayDeque<>();
    private final Map<Object, Integer> nodeLoad = new HashMap<>();
    private int inFlight;
    private int retriesInFlight;

    /** What one caller has waiting. The queues' class is named because a cast to an interface is slow in a short run. */
    private static final class Share {
        final int limit;
        final Map<Object, ArrayDeque<Exchange<?>>> byNode = new HashMap<>();
        final ArrayDeque<ArrayDeque<Exchange<?>>> nodes = new ArrayDeque<>();
        final ArrayDeque<Exchange<?>> retries = new ArrayDeque<>();
        int inFlight;

        Share(int limit) {
            this.limit = limit;
        }
    }

    RequestScheduler(int window, int nodeWindow, ToIntFunction<SessionState> shareOf) {
        this.window = new Window(window);
        this.nodeWindow = nodeWindow;
        this.shareOf = shareOf;
    }

    Window window() {
        return window;
    }

    void add(Exchange<?> exchange) {
        // Not computeIfAbsent: without the full compiler, making its lambda is a call into the JVM.
        Share share = shares.get(exchange.caller);
        if (share == null) {
            share = new Share(shareOf.applyAsInt(exchange.caller));
            shares.put(exchange.caller, share);
            turns.addLast(share);
        }
        if (exchange.timeouts > 0) {
            share.retries.add(exchange);
            return;
        }
        ArrayDeque<Exchange<?>> queue = share.byNode.get(exchange.node());
        if (queue == null) {
            queue = new ArrayDeque<>(2);
            share.byNode.put(exchange.node(), queue);
            share.nodes.addLast(queue);
        }
        queue.add(exchange);
    }

    int inFlight() {
        return inFlight;
    }

    /** Takes a slot for the next request that may be sent. Null if none may. */
    @Nullable
    Exchange<?> take() {
        for (int left = turns.size(); left > 0 && inFlight < window.size(); left--) {
            Share share = turns.removeFirst();
            turns.addLast(share);
            Exchange<?> next = share.inFlight < share.limit ? next(share) : null;
            if (next != null) {
                count(next, 1);
                return next;
            }
        }
        return null;
    }

    /** Gives back the slot of a try that has ended. Call it before the request's timeouts change. */
    void release(Exchange<?> exchange) {
        count(exchange, -1);
    }

    private void count(Exchange<?> exchange, int change) {
        inFlight += change;
        retriesInFlight += exchange.timeouts > 0 ? change : 0;
        nodeLoad.merge(exchange.node(), change, (a, b) -> a + b == 0 ? null : a + b);
        Share share = shares.get(exchange.caller);
        if (share != null) {
            share.inFlight += change;
        }
    }

    private @Nullable Exchange<?> next(Share share) {
        // A retry is likely to hold its slot for a whole timeout, so while other work waits, retries get half the
        // slots.
        Exchange<?> next = retriesInFlight < (window.size() + 1) / 2 ? nextRetry(share) : null;
        if (next == null) {
            next = nextFresh(share);
        }
        return next == null ? nextRetry(share) : next;
    }

    private @Nullable Exchange<?> nextRetry(Share share) {
        for (Iterator<Exchange<?>> retries = share.retries.iterator(); retries.hasNext(); ) {
            Exchange<?> retry = retries.next();
            if (hasRoom(retry) && !isWantedByOthers(retry)) {
                retries.remove();
                return retry;
            }
        }
        return null;
    }

    private @Nullable Exchange<?> nextFresh(Share share) {
        for (int left = share.nodes.size(); left > 0; left--) {
            ArrayDeque<Exchange<?>> queue = share.nodes.removeFirst();
            Exchange<?> next = hasRoom(queue.getFirst()) ? queue.removeFirst() : null;
            if (next != null && queue.isEmpty()) {
                share.byNode.remove(next.node());
            } else {
                share.nodes.addLast(queue);
            }
            if (next != null) {
                return next;
            }
        }
        return null;
    }

    /** A node may ignore one attribute and answer others. So a retry, which is likely to time out, lets other callers go first. */
    private boolean isWantedByOthers(Exchange<?> retry) {
        for (Share other : turns) {
            if (!other.equals(shares.get(retry.caller))
                    && other.inFlight < other.limit
                    && other.byNode.containsKey(retry.node())) {
                return true;
            }
        }
        return false;
    }

    private boolean hasRoom(Exchange<?> exchange) {
        return nodeLoad.getOrDefault(exchange.node(), 0) < nodeWindow;
    }

    /** Takes out the waiting requests of a caller that match. */
    List<Exchange<?>> remove(SessionState caller, Predicate<Exchange<?>> which) {
        List<Exchange<?>> removed = new ArrayList<>();
        Share share = shares.get(caller);
        if (share != null) {
            Predicate<Exchange<?>> take = exchange -> which.test(exchange) && removed.add(exchange);
            share.retries.removeIf(take);
            share.nodes.forEach(queue -> queue.removeIf(take));
            share.nodes.removeIf(ArrayDeque::isEmpty);
            share.byNode.values().removeIf(ArrayDeque::isEmpty);
        }
        return removed;
    }

    /** Drops the books of a caller that has gone. What it has in flight keeps its slots until it ends. */
    void forget(SessionState caller) {
        Share share = shares.remove(caller);
        if (share != null) {
            turns.remove(share);
        }
    }
}
