package org.ibscope.mad.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Where the engine leaves a batch's requests once they have ended. */
final class Mailbox {
    /** How long answers may gather. Being woken for each costs more than handling it. */
    private static final int GATHER_MILLIS = 2;

    private final List<Exchange<?>> ended = new ArrayList<>();
    private int wakeAt;

    synchronized void add(Exchange<?> exchange) {
        ended.add(exchange);
        if (ended.size() == wakeAt) {
            notifyAll();
        }
    }

    /**
     * Moves all that has ended to {@code into}. It waits briefly for {@code wanted} of them, and then up to
     * {@code nanos} for any.
     */
    synchronized void collect(Collection<Exchange<?>> into, int wanted, long nanos) throws InterruptedException {
        long start = System.nanoTime();
        wakeAt = wanted;
        for (long left = nanos; ended.size() < wakeAt && left > 0; left = nanos - (System.nanoTime() - start)) {
            wait(wakeAt > 1 ? GATHER_MILLIS : left / 1_000_000 + 1);
            wakeAt = 1;
        }
        into.addAll(ended);
        ended.clear();
    }

    synchronized void clear() {
        ended.clear();
    }
}
