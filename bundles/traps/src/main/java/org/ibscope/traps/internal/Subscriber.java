package org.ibscope.traps.internal;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.mad.MadService;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** Keeps one subnet's subscription alive on a thread of its own, and says when it is lost and when it is back. */
final class Subscriber {
    /** A manager forgets its subscribers when it restarts, and tells nobody. So the SA is asked this often. */
    static final Duration CHECK = Duration.ofSeconds(2);

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    /** After SIGTERM, serve has three seconds, and must save its state too. */
    private static final Duration STOP_WAIT = Duration.ofMillis(1500);

    private final MadService mad;
    private final WatchedSubnet subnet;
    private final Thread thread = new Thread(this::run, "ibscope subscription");
    private final CountDownLatch stopping = new CountDownLatch(1);
    private @Nullable HeldPort port;
    private Duration retry = CHECK;
    private boolean hasComplained;
    private volatile boolean isLive;

    Subscriber(MadService mad, WatchedSubnet subnet) {
        this.mad = mad;
        this.subnet = subnet;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    boolean isLive() {
        return isLive;
    }

    private void run() {
        try {
            for (Duration wait = Duration.ZERO; !stopping.await(wait.toMillis(), TimeUnit.MILLISECONDS); ) {
                wait = step();
            }
        } catch (InterruptedException e) {
            // It ends as if it had been stopped.
        } finally {
            release();
        }
    }

    /** Returns how long to wait for the next step. */
    Duration step() {
        try {
            if (port != null && !port.serves(subnet.sessionOptions())) {
                release();
            }
            if (port == null) {
                port = new HeldPort(mad, subnet.sessionOptions(), new NoticeRouter(subnet));
            }
            Subscription.State state = port.subscription.keep();
            if (state == Subscription.State.NO_MANAGER) {
                lost("the subnet manager does not answer " + port.name);
                return CHECK;
            }
            if (state == Subscription.State.RENEWED || !isLive) {
                // What changed while nobody listened gave no trap.
                subnet.scanSoon();
                subnet.note("subscribed to traps at " + port.name);
            }
            isLive = true;
            hasComplained = false;
            retry = CHECK;
            return CHECK;
        } catch (IbException e) {
            lost(String.valueOf(e.getMessage()));
            // Each try is a line in the kernel's log, or in the log of writes.
            Duration wait = retry;
            retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_WAIT));
            return wait;
        }
    }

    private void lost(String cause) {
        isLive = false;
        if (!hasComplained) {
            subnet.note("polling only, until it can subscribe to traps: " + cause);
        }
        hasComplained = true;
    }

    /** Unsubscribes, and lets go of the port. */
    void release() {
        isLive = false;
        if (port != null) {
            port.close();
            port = null;
        }
    }

    /** Not by an interrupt, which would leave the outcome of a Set unknown. */
    void stop() {
        stopping.countDown();
        try {
            thread.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
