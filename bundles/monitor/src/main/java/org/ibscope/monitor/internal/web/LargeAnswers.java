package org.ibscope.monitor.internal.web;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Limits the memory that large answers hold at once. Each takes room for each port, and the rest wait their turn. While one waits,
 * a client that has stopped reading loses its connection.
 */
final class LargeAnswers {
    private static final int PORTS_AT_ONCE = 150_000;
    private static final Duration STALLED = Duration.ofSeconds(2);

    private final Semaphore room = new Semaphore(PORTS_AT_ONCE, true);
    private final Set<Watched> writing = ConcurrentHashMap.newKeySet();

    /** Notes since when a write has been blocked. */
    private static final class Watched extends FilterOutputStream {
        private final Thread thread = Thread.currentThread();
        private long blockedSince;

        Watched(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            // In parts, so that a client which reads slowly shows progress.
            for (int done = 0; done < length; done += 1 << 16) {
                blocked(System.nanoTime());
                try {
                    out.write(bytes, offset + done, Math.min(1 << 16, length - done));
                } finally {
                    blocked(0);
                }
            }
        }

        private synchronized void blocked(long since) {
            blockedSince = since;
        }

        /** The interrupt closes the connection's channel. */
        synchronized void dropIfStalled() {
            if (blockedSince != 0 && System.nanoTime() - blockedSince > STALLED.toNanos()) {
                thread.interrupt();
            }
        }
    }

    void write(int ports, OutputStream out, HttpAnswer.Body body) throws IOException {
        int share = Math.min(PORTS_AT_ONCE / 2, ports);
        try {
            while (!room.tryAcquire(share, 500, TimeUnit.MILLISECONDS)) {
                writing.forEach(Watched::dropIfStalled);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        Watched watched = new Watched(out);
        writing.add(watched);
        try {
            body.write(watched);
        } finally {
            writing.remove(watched);
            room.release(share);
        }
    }
}
