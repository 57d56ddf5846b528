package org.ibscope.pma.internal;

import java.util.function.BiConsumer;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.pma.PmPort;

/** One reset within a batch. */
final class Reset<T> {
    private static final int TRIES = 3;

    private final Batch batch;
    private final CounterGroup<T> group;
    private final PmPort port;
    private final long mask;
    private final BiConsumer<PmPort, MadException> failed;
    private int tries;

    Reset(Batch batch, CounterGroup<T> group, PmPort port, long mask, BiConsumer<PmPort, MadException> failed) {
        this.batch = batch;
        this.group = group;
        this.port = port;
        this.mask = mask;
        this.failed = failed;
    }

    void send() {
        tries++;
        batch.submit(group.reset(port.agent(), port.number(), mask), reply -> {
            MadException failure = reply.failure();
            if (failure != null && failure.kind() == MadException.Kind.NO_ANSWER) {
                readBack(failure);
            } else if (failure != null) {
                failed.accept(port, failure);
            }
        });
    }

    private void readBack(MadException silence) {
        batch.submit(group.read(port.agent(), port.number()), reply -> {
            if (reply.ok()
                    && group.counters(mask).stream()
                            .allMatch(counter -> reply.data().get(counter) == 0)) {
                return;
            }
            if (reply.ok() && tries < TRIES) {
                send();
            } else {
                failed.accept(
                        port,
                        new MadException(
                                silence.kind(),
                                0,
                                silence.getMessage() + "; the counters may or may not have been cleared"));
            }
        });
    }
}
