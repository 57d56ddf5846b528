package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/**
 * Follows each cable through scans and sweeps. A scan shows a link that is down; LinkDownedCounter also shows one that
 * went and came between two looks. Times are System.nanoTime's.
 */
final class CableTracker {
    static final String FLAPPING = "link-flapping";

    /** A reboot takes a link down once or twice. */
    private static final int FLAPS = 3;

    private static final Duration FLAP_WINDOW = Duration.ofMinutes(10), MEMORY = Duration.ofDays(7);

    private static final class Cable {
        final List<PortId> ends;
        String name = "";

        @Nullable
        LinkRate rate;

        boolean down;
        long lastSeen;

        /** The first end's LinkDownedCounter, or -1. One end is enough, and that one is a switch's. */
        long counted = -1;

        /** A scan has seen it go down, and the counter has yet to show that. */
        boolean owed;

        /** Whether it has gone down or come up since the findings were last asked for. */
        boolean moved;

        boolean flapping;
        final Deque<Long> downs = new ArrayDeque<>();

        Cable(List<PortId> ends) {
            this.ends = ends;
        }
    }

    private final Map<List<PortId>, Cable> cables = new LinkedHashMap<>();
    private final Consumer<Event> events;
    private boolean started;

    CableTracker(Consumer<Event> events) {
        this.events = events;
    }

    /** Returns whether any link has gone down since its counter was last read. */
    boolean swept(Map<PortId, CounterValues> counters, Fabric fabric, long now) {
        boolean changed = false;
        for (Cable cable : cables.values()) {
            CounterValues values = counters.get(cable.ends.get(0));
            Port port = values == null ? null : fabric.port(cable.ends.get(0));
            Port peer = port == null ? null : port.peer();
            if (values == null || peer == null || !peer.id().equals(cable.ends.get(1))) {
                continue;
            }
            long count = values.get(Counter.LINK_DOWNED).orElse(-1);
            long times = cable.counted < 0 ? 0 : count - cable.counted - (cable.owed ? 1 : 0);
            cable.counted = count;
            cable.owed = false;
            if (times > 0) {
                wentDown(cable, times, fabric, now);
                changed = true;
            }
        }
        return changed;
    }

    void scanned(Fabric fabric, long now) {
        Set<Cable> present = new HashSet<>();
        for (Link link : fabric.links()) {
            Cable cable = cables.computeIfAbsent(List.of(link.a().id(), link.b().id()), Cable::new);
            boolean isNew = cable.name.isEmpty();
            present.add(cable);
            cable.name = link.toString();
            cable.lastSeen = now;
            if (cable.down || (isNew && started)) {
                cable.down = false;
                cable.moved = true;
                events.accept(Event.of("link-up", cable.name + " came up at " + link.rate(), cable.ends, fabric));
            }
            if (bytes(link.rate()) > 0 && bytes(link.rate()) < bytes(cable.rate)) {
                events.accept(Event.of(
                        "link-slowed",
                        cable.name + " slowed from " + cable.rate + " to " + link.rate(),
                        cable.ends,
                        fabric));
            }
            cable.rate = link.rate();
        }
        for (Cable cable : cables.values()) {
            if (!cable.down && !present.contains(cable) && isKnownDown(cable, fabric)) {
                cable.owed = true;
                wentDown(cable, 1, fabric, now);
            }
        }
        cables.values().removeIf(cable -> now - cable.lastSeen > MEMORY.toNanos());
        started = true;
    }

    /** A cable that the scan did not come to, or whose far end is silent, may well be up. */
    private static boolean isKnownDown(Cable cable, Fabric fabric) {
        return cable.ends.stream()
                .map(fabric::port)
                .anyMatch(port -> port != null && port.info() != null && (!port.hasLink() || port.peer() != null));
    }

    private static double bytes(@Nullable LinkRate rate) {
        return rate == null ? 0 : rate.dataBytesPerSecond().orElse(0);
    }

    private void wentDown(Cable cable, long times, Fabric fabric, long now) {
        cable.down = true;
        cable.moved = true;
        cable.downs.removeIf(time -> now - time > FLAP_WINDOW.toNanos());
        boolean wasFlapping = cable.downs.size() >= FLAPS;
        LongStream.range(0, Math.min(times, 255)).forEach(each -> cable.downs.add(now));
        cable.flapping = cable.downs.size() >= FLAPS;
        events.accept(Event.of(
                "link-down",
                cable.name + " went down" + (times > 1 ? " " + times + " times" : ""),
                cable.ends,
                fabric));
        if (cable.flapping && !wasFlapping) {
            events.accept(Event.of(FLAPPING, flapping(cable), cable.ends, fabric));
        }
    }

    private static String flapping(Cable cable) {
        return cable.name + ": flapping, down " + cable.downs.size() + " times within " + FLAP_WINDOW.toMinutes()
                + " minutes";
    }

    /** The flapping cables that have moved since the last call. The hold time keeps their findings open from there. */
    List<Finding> flaps(long now) {
        List<Finding> findings = new ArrayList<>();
        for (Cable cable : cables.values()) {
            if (cable.moved && cable.flapping && now - cable.downs.getLast() <= FLAP_WINDOW.toNanos()) {
                findings.add(new Finding(
                        Severity.ERROR,
                        flapping(cable),
                        "Each change makes the subnet manager reroute. Check that both connectors are latched, then replace the cable; until then, disable the port (ibportstate).",
                        cable.ends));
            }
            cable.moved = false;
        }
        return findings;
    }

    /** The ends of the cables that are down, which are the ports most likely to come up. */
    Stream<PortId> downEnds() {
        return cables.values().stream().filter(cable -> cable.down).flatMap(cable -> cable.ends.stream());
    }
}
