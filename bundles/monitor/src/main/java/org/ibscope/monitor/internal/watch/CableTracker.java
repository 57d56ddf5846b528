package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/**
 * Follows each cable through scans and sweeps. A scan shows a link that is down; LinkDownedCounter also shows one that went and came
 * between two looks.
 */
final class CableTracker {
    /** The first reading after an outage covers all of it, and the second the time until the routes are back. */
    private static final int READINGS_AFTER_OUTAGE = 2;

    private final Duration hold;
    private final Duration forget;
    private final Consumer<Event> events;
    private final Consumer<Event> details;

    /** By the port of their first end. */
    private final Map<PortId, Cable> cables = new LinkedHashMap<>();

    /** The few that are down, absent or flapping, or that went down lately. */
    private final Set<Cable> unsettled = new LinkedHashSet<>();

    /** The cables that were down or out of sight lately, and how often they have been read since they are Active again. */
    private final Map<Cable, Integer> interrupted = new HashMap<>();

    private boolean started;
    private long watchedSince;

    /** These go up when the set of cables changes, and when the state of one does. */
    private long listVersion, stateVersion;

    /** While a cable flaps, its changes go to {@code details} and not to {@code events}. */
    CableTracker(Duration hold, Duration forget, Consumer<Event> events, Consumer<Event> details) {
        this.hold = hold;
        this.forget = forget;
        this.events = events;
        this.details = details;
    }

    /** Takes the cables of an earlier run in place of its own. */
    void restore(Collection<Cable> saved, long now) {
        cables.clear();
        unsettled.clear();
        interrupted.clear();
        saved.forEach(cable -> cables.put(cable.a.id(), cable));
        saved.stream().filter(cable -> cable.isUnsettled(now)).forEach(unsettled::add);
        started = !saved.isEmpty();
    }

    /** Returns whether any link has gone down since its counter was last read. */
    boolean swept(Map<PortId, CounterValues> counters, Fabric fabric, long began, long now) {
        boolean changed = false;
        interrupted.replaceAll((cable, readings) -> isReadActive(cable, counters, fabric) ? readings + 1 : readings);
        interrupted.values().removeIf(readings -> readings > READINGS_AFTER_OUTAGE);
        for (Cable cable : cables.values()) {
            long times = cable.absentSince != 0 || cable.lookedAt > began
                    ? 0
                    : cable.counter.read(counters.get(cable.a.id()), counters.get(cable.b.id()));
            if (times > 0) {
                wentDown(cable, times, fabric, now);
                changed = true;
            }
        }
        return changed;
    }

    /** An end that gives no counters must not keep the other from being judged for ever. */
    private static boolean isReadActive(Cable cable, Map<PortId, CounterValues> counters, Fabric fabric) {
        return cable.absentSince == 0
                && cable.ends().stream().anyMatch(counters::containsKey)
                && cable.ends().stream().map(fabric::port).allMatch(port -> port != null && port.isActive());
    }

    void scanned(Fabric fabric, long began, long now) {
        watchedSince = watchedSince == 0 ? now : watchedSince;
        Planes planes = Planes.of(fabric);
        Set<Cable> present = new HashSet<>();
        for (Link link : fabric.links()) {
            Cable cable = seen(link);
            present.add(cable);
            cable.isInternal = planes.isInternal(link);
            if (cable.lookedAt > began) {
                continue;
            }
            stateVersion += cable.absentSince != 0 ? 1 : 0;
            cable.absentSince = 0;
            // A scan that began before the counter rose may have seen the link before it went down.
            if (cable.isDown && began >= cable.downSince) {
                cable.isDown = false;
                tell(cable, "link-up", " came up at " + link.rate(), fabric);
            }
            if (bytes(link.rate()) > 0 && bytes(link.rate()) < bytes(cable.rate)) {
                tell(cable, "link-slowed", " slowed from " + cable.rate + " to " + link.rate(), fabric);
            }
            cable.rate = link.rate();
        }
        for (Cable cable : cables.values().stream()
                .filter(each -> !present.contains(each) && each.lookedAt <= began)
                .toList()) {
            missed(cable, fabric, now);
        }
        started = true;
    }

    /** The ports of some nodes whose cables count as up. */
    Set<PortId> upAt(Set<Guid> nodes) {
        return cables.values().stream()
                .filter(cable -> !cable.isDown)
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> nodes.contains(end.node()))
                .collect(Collectors.toSet());
    }

    /** Tells what a look at some switches has found, so that no scan or sweep tells it again. */
    void looked(SwitchLook look, Fabric fabric, long began, long now) {
        for (Cable cable : cables.values()) {
            if (!cable.isDown && cable.ends().stream().anyMatch(look.gone::contains)) {
                cable.lookedAt = now;
                cable.counter.sawFall();
                wentDown(cable, 1, fabric, now);
            }
        }
        for (SwitchLook.Arrival link : look.come) {
            Cable cable = between(link.near(), link.far());
            if (cable != null && cable.isDown && began >= cable.downSince) {
                cable.lookedAt = now;
                cable.absentSince = 0;
                cable.isDown = false;
                tell(cable, "link-up", " came up" + (link.rate() == null ? "" : " at " + link.rate()), fabric);
            }
        }
    }

    /** A new one takes the place of a cable that is down. Null if that one still counts as up, which a scan must settle. */
    private @Nullable Cable between(CableHistory.End near, CableHistory.End far) {
        List<Cable> known = Stream.of(near, far)
                .flatMap(end -> Stream.ofNullable(cables.get(end.id())))
                .toList();
        for (Cable cable : known) {
            if (cable.ends().containsAll(List.of(near.id(), far.id()))) {
                return cable;
            }
        }
        if (known.stream().anyMatch(cable -> !cable.isDown)) {
            return null;
        }
        known.forEach(this::remove);
        Cable cable = new Cable(near, far);
        cable.isDown = true;
        cables.put(near.id(), cable);
        listVersion++;
        return cable;
    }

    /** The cable of a link, with the names of today. A new one counts as down until now. */
    private Cable seen(Link link) {
        Cable cable = cables.get(link.a().id());
        if (cable == null || !cable.b.id().equals(link.b().id())) {
            Cable turned = cables.get(link.b().id());
            if (turned != null && turned.b.id().equals(link.a().id())) {
                return turned;
            }
            unsettled.remove(cable);
            interrupted.remove(cable);
            cable = new Cable(end(link.a()), end(link.b()));
            cable.isDown = started;
            cables.put(link.a().id(), cable);
            listVersion++;
        } else if (isRenamed(cable.a, link.a()) || isRenamed(cable.b, link.b())) {
            cable.a = end(link.a());
            cable.b = end(link.b());
            listVersion++;
        }
        return cable;
    }

    private static CableHistory.End end(Port port) {
        return new CableHistory.End(
                port.id(), port.node().shortName(), port.node().isSwitch());
    }

    /** A host that boots has its factory's name for a while. */
    private static boolean isRenamed(CableHistory.End end, Port port) {
        return !end.name().equals(port.node().shortName())
                && !HostName.isNameless(port.node().description());
    }

    /** A cable that the scan did not come to, or whose far end is silent, may well be up. */
    private void missed(Cable cable, Fabric fabric, long now) {
        List<Port> seen = cable.ends().stream()
                .flatMap(end -> Stream.ofNullable(fabric.port(end)))
                .filter(port -> port.info() != null)
                .toList();
        boolean isRecabled = seen.stream().anyMatch(port -> port.peer() != null);
        interrupted.put(cable, 0);
        if (cable.absentSince == 0) {
            cable.absentSince = now;
            unsettled.add(cable);
            stateVersion++;
        }
        if (!cable.isDown && (isRecabled || seen.stream().anyMatch(port -> !port.hasLink()))) {
            cable.counter.sawFall();
            wentDown(cable, 1, fabric, now);
        }
        if (isRecabled) {
            remove(cable);
        }
    }

    private void remove(Cable cable) {
        cables.remove(cable.a.id());
        unsettled.remove(cable);
        interrupted.remove(cable);
        listVersion++;
        stateVersion++;
    }

    private static double bytes(@Nullable LinkRate rate) {
        return rate == null ? 0 : rate.dataBytesPerSecond().orElse(0);
    }

    private void wentDown(Cable cable, long times, Fabric fabric, long now) {
        boolean wasFlapping = cable.flaps > 0;
        tell(cable, "link-down", " went down" + (times > 1 ? " " + times + " times" : ""), fabric);
        cable.fall(times, now);
        interrupted.put(cable, 0);
        unsettled.add(cable);
        if (cable.flaps > 0 && !wasFlapping) {
            events.accept(Event.of(
                    "link-flapping",
                    cable + ": flapping, down " + cable.flaps
                            + " times. Until it is quiet, only the history lists its changes",
                    cable.ends(),
                    fabric));
        }
    }

    private void tell(Cable cable, String type, String what, Fabric fabric) {
        stateVersion++;
        (cable.flaps > 0 ? details : events).accept(Event.of(type, cable + what, cable.ends(), fabric));
    }

    /** The falls of a cable that is out for repair must not count against the one that replaces it. */
    void forgive(Predicate<PortId> isIsolated) {
        unsettled.stream()
                .filter(cable -> !cable.falls.isEmpty() && cable.ends().stream().anyMatch(isIsolated))
                .forEach(cable -> {
                    cable.falls = List.of();
                    cable.flaps = 0;
                    stateVersion++;
                });
    }

    /** What the checks get to know. It also ends what has run its time. */
    CableHistory history(Fabric fabric, long now) {
        for (Cable cable : List.copyOf(unsettled)) {
            if (cable.flaps > 0 && cable.hasStoppedFlapping(hold, now)) {
                String what = " has stopped flapping after " + cable.flaps + " times, and is "
                        + (cable.isDown ? "down" : "up");
                cable.flaps = 0;
                tell(cable, cable.isDown ? "link-down" : "link-up", what, fabric);
            }
            if (cable.absentSince != 0 && now - cable.absentSince > forget.toNanos()) {
                remove(cable);
            }
        }
        unsettled.removeIf(cable -> !cable.isUnsettled(now));
        return new CableHistory(
                instant(now),
                Duration.ofNanos(now - watchedSince),
                hold,
                unsettled.stream()
                        .filter(cable -> cable.absentSince != 0 && !cable.isInternal)
                        .map(cable -> new CableHistory.Absent(
                                cable.a, cable.b, instant(cable.isDown ? cable.downSince : cable.absentSince)))
                        .toList(),
                unsettled.stream()
                        .filter(cable -> cable.flaps > 0)
                        .map(cable -> new CableHistory.Flapping(
                                cable.a, cable.b, cable.flaps, instant(cable.flapsSince), cable.counter.isStuck()))
                        .toList(),
                interrupted.keySet().stream()
                        .flatMap(cable -> cable.ends().stream())
                        .collect(Collectors.toSet()));
    }

    static Instant instant(long nanos) {
        return Instant.EPOCH.plusNanos(nanos);
    }

    /** The ends of the cables that are down or flap, which are the ports most likely to change. */
    Set<PortId> downEnds() {
        return unsettled.stream()
                .filter(cable -> cable.isDown || cable.flaps > 0)
                .flatMap(cable -> cable.ends().stream())
                .collect(Collectors.toSet());
    }

    /** The nodes that come and go with a flapping cable. */
    Set<Guid> flappingNodes() {
        return unsettled.stream()
                .filter(cable -> cable.flaps > 0)
                .flatMap(cable -> cable.ends().stream())
                .map(PortId::node)
                .collect(Collectors.toSet());
    }

    Collection<Cable> all() {
        return cables.values();
    }

    Collection<Cable> unsettled() {
        return unsettled;
    }

    long listVersion() {
        return listVersion;
    }

    long stateVersion() {
        return stateVersion;
    }
}
