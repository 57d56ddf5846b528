package org.ibscope.launcher;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C or SIGTERM, lets the command end in good order before the process does. */
abstract class Shutdown extends Thread {
    static final long GRACE_MILLIS = 3000;

    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int status = -1;

    final void ended(int exitStatus) {
        status = exitStatus;
        ended.countDown();
    }

    abstract void stopCommand();

    void cleanUp() {}

    Shutdown() {
        super("ibscope-stop");
    }

    final Shutdown register() {
        try {
            Runtime.getRuntime().addShutdownHook(this);
        } catch (IllegalStateException signalled) {
            // The signal came first. This waits for the exit that it began, so nothing is started.
            System.exit(130);
        }
        return this;
    }

    @Override
    public final void run() {
        boolean signalled = ended.getCount() > 0;
        if (signalled) {
            stopCommand();
            try {
                if (!ended.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                    System.err.println("ibscope: the command did not stop in time");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        cleanUp();
        // For some commands a signal is the way to end. The others keep the signal's status, 130 or 143.
        if (signalled && status == 0) {
            Runtime.getRuntime().halt(0);
        }
    }
}
