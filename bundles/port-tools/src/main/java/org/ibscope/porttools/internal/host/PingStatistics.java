package org.ibscope.porttools.internal.host;

import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.ibscope.mad.Address;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** The tally of a run of ibping. Times are in microseconds. */
final class PingStatistics {
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private long transmitted;
    private long lost;

    /** The name in the first answer. */
    private @Nullable String host;

    void sent() {
        transmitted++;
    }

    void lost() {
        lost++;
    }

    void answered(String name, long micros) {
        host = host == null ? name : host;
        times.accept(micros);
    }

    boolean isSilent() {
        return host == null;
    }

    static String millis(long micros) {
        return String.format(Locale.ROOT, "%d.%03d", micros / 1000, micros % 1000);
    }

    /** A ping that was still under way at the end is neither received nor lost. */
    private long lossPercent() {
        return lost == 0 ? 0 : lost * 100 / transmitted;
    }

    String text(String address, long elapsed) {
        return "\n--- " + Objects.toString(host, "") + " (" + address + ") ibping statistics ---\n"
                + transmitted + " packets transmitted, " + times.getCount() + " received, " + lossPercent()
                + "% packet loss, time " + elapsed / 1000 + " ms\n"
                + "rtt min/avg/max = " + millis(isSilent() ? 0 : times.getMin()) + "/"
                + millis((long) times.getAverage()) + "/" + millis(isSilent() ? 0 : times.getMax()) + " ms\n";
    }

    Json json(Address address, long elapsed) {
        return Json.report()
                .put("address", address)
                .put("host", host)
                .put("transmitted", transmitted)
                .put("received", times.getCount())
                .put("lossPercent", lossPercent())
                .put("elapsedMs", elapsed / 1000)
                .put(
                        "rttMs",
                        isSilent()
                                ? null
                                : Json.object()
                                        .put("min", times.getMin() / 1e3)
                                        .put("avg", Math.round(times.getAverage()) / 1e3)
                                        .put("max", times.getMax() / 1e3));
    }
}
