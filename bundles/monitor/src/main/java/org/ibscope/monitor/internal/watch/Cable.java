package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/** What the watch knows of one cable. Times are nanoseconds since 1970. */
final class Cable {
    /** A host may be rebooted a few times a day. */
    private static final int SLOW_FALLS = 10;

    private static final Duration QUICK = Duration.ofMinutes(10), SLOW = Duration.ofDays(1);

    /** A cable has stopped flapping when it has been quiet for this many times as long as it lately was between falls. */
    private static final int QUIET_FACTOR = 3;

    CableHistory.End a;
    CableHistory.End b;

    @Nullable
    LinkRate rate;

    /** Whether it is a link within a switch. */
    boolean isInternal;

    boolean isDown;
    long downSince;

    /** Since when scans have not seen it, or 0. */
    long absentSince;

    /** When a look at its switch last told of a change, or 0. A scan or a sweep that began earlier is out of date. */
    long lookedAt;

    final FallCounter counter = new FallCounter();

    /** When it last went down, oldest first. */
    List<Long> falls = List.of();

    /** How often it has gone down since it began to flap; 0 if it does not flap. */
    long flaps;

    long flapsSince;

    Cable(CableHistory.End a, CableHistory.End b) {
        this.a = a;
        this.b = b;
    }

    List<PortId> ends() {
        return List.of(a.id(), b.id());
    }

    void fall(long times, long now) {
        isDown = true;
        downSince = now;
        List<Long> all = Stream.concat(
                        falls.stream().filter(time -> now - time <= SLOW.toNanos()),
                        Stream.generate(() -> now).limit(Math.min(times, SLOW_FALLS)))
                .toList();
        falls = List.copyOf(all.subList(Math.max(0, all.size() - SLOW_FALLS), all.size()));
        if (flaps > 0) {
            flaps += times;
            return;
        }
        List<Long> quick =
                all.stream().filter(time -> now - time <= QUICK.toNanos()).toList();
        List<Long> counting =
                quick.size() >= CableHistory.QUICK_FALLS ? quick : all.size() >= SLOW_FALLS ? all : List.of();
        if (!counting.isEmpty()) {
            flaps = counting.size() + Math.max(0, times - SLOW_FALLS);
            flapsSince = counting.get(0);
        }
    }

    boolean hasStoppedFlapping(Duration hold, long now) {
        long longestGap = IntStream.range(1, falls.size())
                .filter(i -> falls.get(i - 1) >= flapsSince)
                .mapToLong(i -> falls.get(i) - falls.get(i - 1))
                .max()
                .orElse(0);
        // After a fall that only the counter showed, it takes a scan to tell whether the link is still down.
        return (isDown ? absentSince != 0 : !counter.isStuck())
                && now - downSince > Math.max(hold.toNanos(), Math.min(SLOW.toNanos(), QUIET_FACTOR * longestGap));
    }

    /** Whether there is more to keep of it than its ends. */
    boolean isUnsettled(long now) {
        return isDown || absentSince != 0 || flaps > 0 || (!falls.isEmpty() && now - downSince <= SLOW.toNanos());
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
