package org.ibscope.discovery.internal.scan;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/** A scan's questions: it puts them, notes those that fail, and puts those again for as long as that helps. */
final class ScanRequests {
    /** How many rounds of asking again may bring nothing, on a fabric that loses packets. On another, one may. */
    private static final int ROUNDS_UNDER_LOSS = 4;

    final Batch batch;
    final ScanFailures misses = new ScanFailures();

    /** Goes up with all that is learnt, so that a round's worth shows. */
    long facts;

    private final Runnable onReply;
    private boolean lossSeen;

    ScanRequests(Batch batch, Runnable onReply) {
        this.batch = batch;
        this.onReply = onReply;
    }

    /** @param wayThere is asked anew for each round, since a better way may have been found */
    <T> void ask(
            SeenPort about,
            Supplier<ScanPath> wayThere,
            Layout<T> layout,
            int modifier,
            ScanFailures.Loss loss,
            Consumer<Data<T>> then) {
        ScanPath way = wayThere.get();
        Request<T> request = Request.get(Address.of(way.route()), layout, modifier);
        // A device that ignores an optional question should cost little time.
        batch.submit(loss == ScanFailures.Loss.OPTIONAL ? request.tries(2) : request, reply -> {
            if (succeeded(reply, way, about, loss, () -> ask(about, wayThere, layout, modifier, loss, then))) {
                facts++;
                then.accept(reply.data());
            }
        });
    }

    /** If it did not, that is noted, and {@code again} may run in a later round. */
    boolean succeeded(Reply<?> reply, ScanPath way, SeenPort about, ScanFailures.Loss loss, Runnable again) {
        onReply.run();
        MadException failure = reply.failure();
        if (failure == null) {
            lossSeen |= reply.timeouts() > 0;
            return true;
        }
        if (loss != ScanFailures.Loss.OPTIONAL) {
            way.blame();
        }
        misses.add(about, loss, String.valueOf(failure.getMessage()), again);
        return false;
    }

    void noteLoss() {
        lossSeen = true;
    }

    void askAgain(Runnable beforeEachRound, Runnable drain) {
        for (int fruitless = 0; misses.any(lossSeen) && fruitless < (lossSeen ? ROUNDS_UNDER_LOSS : 1); ) {
            long before = facts;
            beforeEachRound.run();
            misses.askAgain(lossSeen);
            drain.run();
            fruitless = facts > before ? 0 : fruitless + 1;
        }
    }
}
