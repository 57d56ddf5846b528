package org.ibscope.mad.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.transport.MadHeader;

/** Tells a new Report from a repeat, which the SA sends with the same TID while it has no answer. */
final class RecentReports {
    /** A manager that restarts may use its TIDs again. */
    private static final Duration REMEMBERED = Duration.ofSeconds(3);

    private static final int MOST = 4096;

    private record Identity(long tid, Data<Notice> notice) {}

    private final Map<Identity, Long> arrivals = new LinkedHashMap<>();

    /** Empty for a repeat, and for what holds no notice. */
    Optional<Data<Notice>> notice(byte[] mad, long nanos) {
        int start = MadClass.SA.dataOffset();
        if (mad.length < start + Notice.LAYOUT.size() || MadHeader.ATTRIBUTE.read(mad) != Notice.LAYOUT.id()) {
            return Optional.empty();
        }
        var oldest = arrivals.values().iterator();
        while (oldest.hasNext() && (nanos - oldest.next() > REMEMBERED.toNanos() || arrivals.size() >= MOST)) {
            oldest.remove();
        }
        Data<Notice> notice = Notice.LAYOUT.decode(mad, start);
        return arrivals.putIfAbsent(new Identity(MadHeader.TID.read(mad), notice), nanos) == null
                ? Optional.of(notice)
                : Optional.empty();
    }
}
