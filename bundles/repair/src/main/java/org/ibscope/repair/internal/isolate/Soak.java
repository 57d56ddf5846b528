package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.ibscope.command.Invocation;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;

/** The part of a trial that restore itself waits for. */
final class Soak {
    /** A bad cable is back in use meanwhile, so it is judged this often. */
    private static final Duration STEP = Duration.ofSeconds(10);

    private static final Duration POLL = Duration.ofMillis(250);

    private final Invocation call;
    private final SwitchPort end;

    Soak(Invocation call, SwitchPort end) {
        this.call = call;
        this.end = end;
    }

    /** What is wrong, if the link is not Active within a time. */
    Optional<String> awaitActive(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        for (int state = end.state(); state != PortInfo.ACTIVE; state = end.state()) {
            if (System.nanoTime() - deadline > 0) {
                if (state != PortInfo.DOWN) {
                    throw new IbException("the link came up, but no subnet manager made it Active within "
                            + limit.toSeconds() + " s");
                }
                return Optional.of("the link did not come up within " + limit.toSeconds() + " s");
            }
            call.progress(() -> "Waiting for " + end.port() + " to become Active");
            sleep(POLL.toNanos());
        }
        return Optional.empty();
    }

    /** Watches the cable for a time, or until it shows a fault. */
    TrialJudge.Progress watch(TrialJudge judge, TrialJudge.Progress first, Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        TrialJudge.Progress progress = first;
        for (long left = time.toNanos(); left > 0 && !progress.verdict().isBad(); left = deadline - System.nanoTime()) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(left);
            call.progress(() -> "Watching " + end.port() + ": " + seconds + " s to go");
            sleep(Math.min(left, STEP.toNanos()));
            TrialJudge.Progress next = judge.measure(progress.trial());
            // A bad cable must not escape by looking like a reboot.
            boolean wentDown = end.state() != PortInfo.ACTIVE
                    || (TrialJudge.REBOOT.equals(next.trial().restart())
                            && !next.trial().since().equals(progress.trial().since()));
            List<String> down = List.of("the link went down again");
            progress = wentDown
                    ? new TrialJudge.Progress(next.trial().failed(down), TrialVerdict.failed(down), false)
                    : next;
        }
        return progress;
    }

    private static void sleep(long nanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        }
    }
}
