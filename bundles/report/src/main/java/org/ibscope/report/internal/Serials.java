package org.ibscope.report.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.subnet.recording.Recording;

/** Which cable was in a port when, by its serial number. */
final class Serials {
    /** Another cable was first read in a port. */
    record Swap(PortId port, Instant time, String from, String to) {}

    private final Map<PortId, String> latest = new HashMap<>();
    private final Map<PortId, Instant> swapped = new HashMap<>();
    /** Oldest first. */
    final List<Swap> swaps = new ArrayList<>();

    Serials(Recording recording) {
        for (Recording.TextPeriod period : recording.texts(CableSerial.QUANTITY.id())) {
            String before = period.value().isBlank() ? null : latest.put(period.port(), period.value());
            if (before != null && !before.equals(period.value())) {
                swaps.add(new Swap(period.port(), period.since(), before, period.value()));
                swapped.put(period.port(), period.since());
            }
        }
    }

    /** Those at the end of the report's time. A fibre has a transceiver with its own number at each end. */
    List<String> of(Cable cable) {
        return cable.ends().stream()
                .flatMap(end -> Stream.ofNullable(latest.get(end)))
                .distinct()
                .toList();
    }

    Optional<Instant> lastSwap(Cable cable) {
        return cable.ends().stream()
                .flatMap(end -> Stream.ofNullable(swapped.get(end)))
                .max(Comparator.naturalOrder());
    }
}
