package org.ibscope.launcher;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C or SIGTERM, lets the command end in good order before the process does. */
abstract class Shutdown extends Thread {
    static final long GRACE_MILLIS = 3000;
    private static final long POLL_MILLIS = 100;

    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int status = -1;

    final void ended(int exitStatus) {
        status = exitStatus;
        ended.countDown();
    }

    abstract void stopCommand();

    void cleanUp() {}

    /** Whether the command is in a read that no interrupt ends, so that it is no use waiting. */
    boolean waitsForInput() {
        return false;
    }

    final boolean hasEnded() {
        return ended.getCount() == 0;
    }

    Shutdown() {
        super("ibscope-stop");
    }

    final Shutdown register() {
        try {
            Runtime.getRuntime().addShutdownHook(this);
        } catch (IllegalStateException signalled) {
            // The signal came first. This waits for the exit that it began, so nothing is started.
            System.exit(ExitStatus.INTERRUPTED);
        }
        return this;
    }

    @Override
    public final void run() {
        boolean signalled = !hasEnded();
        if (signalled) {
            stopCommand();
            awaitEnd();
        }
        int inTime = status;
        cleanUp();
        // For some commands a signal is the way to end. The others keep the signal's status, 130 or 143.
        if (signalled && inTime == 0) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void awaitEnd() {
        try {
            int pollsAtInput = 0;
            for (long waited = 0;
                    pollsAtInput < 2 && !ended.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    waited += POLL_MILLIS) {
                if (waited >= GRACE_MILLIS) {
                    System.err.println("ibscope: the command did not stop in time");
                    return;
                }
                pollsAtInput = waitsForInput() ? pollsAtInput + 1 : 0;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
