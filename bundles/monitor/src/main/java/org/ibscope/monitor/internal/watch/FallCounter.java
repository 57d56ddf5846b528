package org.ibscope.monitor.internal.watch;

import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/**
 * Counts a cable's falls by the LinkDownedCounter at both its ends. One end is not enough: a device that reboots begins again
 * at zero, so only its neighbours count that.
 */
final class FallCounter {
    private final End a = new End(), b = new End();

    private static final class End {
        /** Its last reading, or -1. */
        long count = -1;
        /** Falls that are known already, and that its next reading may show. */
        long owed;
        /** Old devices count only to 255. */
        boolean isStuck;

        /** How many falls it shows that are not known yet. */
        long read(@Nullable CounterValues values) {
            long now = values == null ? -1 : values.get(Counter.LINK_DOWNED).orElse(-1);
            if (values == null || now < 0) {
                return 0;
            }
            // After a reset, all that it holds is new.
            long gain = count < 0 ? 0 : now < count ? now : now - count;
            long news = Math.max(0, gain - owed);
            count = now;
            owed = 0;
            isStuck = values.isSaturated(Counter.LINK_DOWNED);
            return news;
        }
    }

    /** Takes one sweep's readings, null for an end that was not read. Returns how often the link has gone down unseen. */
    long read(@Nullable CounterValues atA, @Nullable CounterValues atB) {
        long byA = a.read(atA), byB = b.read(atB), falls = Math.max(byA, byB);
        // The ends are not read at the same moment, so one may show a fall a sweep later.
        a.owed += falls - byA;
        b.owed += falls - byB;
        return falls;
    }

    /** A scan has seen it go down, and the counters have yet to show that. */
    void sawFall() {
        a.owed++;
        b.owed++;
    }

    /** Whether neither end can count any more. */
    boolean isStuck() {
        return (a.isStuck || b.isStuck) && (a.isStuck || a.count < 0) && (b.isStuck || b.count < 0);
    }
}
