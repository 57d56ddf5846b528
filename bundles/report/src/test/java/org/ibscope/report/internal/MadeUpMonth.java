package org.ibscope.report.internal;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.history.internal.HistoryRecorder;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnets;

/** Has the real recorder write November 2024, and some days around it, with a made-up clock. Hours count from 1 November. */
final class MadeUpMonth {
    static final Instant START = Instant.parse("2024-11-01T00:00:00Z");
    private static final Quantity
            RAW = Quantity.gauge("raw_ber_recent", "", "help").withTitle("raw BER between readings"),
            EFFECTIVE = Quantity.gauge("effective_ber_recent", "", "help"),
            AVERAGE = Quantity.gauge("effective_ber", "", "help"),
            LIGHT = Quantity.gauge("lowest_rx_power", "dbm", "help");
    private static final Guid NEW_ADAPTER = new Guid(0x9999);

    record Sweep(Snapshot snapshot, List<OpenFinding> open, Optional<Path> folder, long scans, Instant ended)
            implements SweepResult {
        @Override
        public Map<String, List<Finding>> findings() {
            return Map.of();
        }

        @Override
        public Optional<String> option(String name) {
            return Optional.empty();
        }

        @Override
        public long sweeps() {
            return 1;
        }
    }

    private final Fabric whole;
    private final List<Link> uplinks, hostLinks;
    private final Node deadLeaf, silentLeaf;
    private final Link repaired, flapping, risingBer, fading, slowed, burst, rehoused, hot;
    private final Random noise = new Random(1);
    private final Map<PortId, Map<Counter, Long>> totals = new HashMap<>();

    MadeUpMonth(Fabric whole) {
        this.whole = whole;
        Predicate<Link> isUplink =
                link -> link.ends().stream().allMatch(end -> end.node().isSwitch());
        Comparator<Link> order = Comparator.comparing(link ->
                link.ends().stream().map(Port::toString).sorted().toList().toString());
        uplinks = whole.links().stream().filter(isUplink).sorted(order).toList();
        hostLinks =
                whole.links().stream().filter(isUplink.negate()).sorted(order).toList();
        List<Node> leaves = hostLinks.stream()
                .flatMap(link -> link.ends().stream())
                .map(Port::node)
                .filter(Node::isSwitch)
                .distinct()
                .sorted(Comparator.comparing(Node::name))
                .toList();
        deadLeaf = leaves.get(0);
        silentLeaf = leaves.get(1);
        List<Link> others =
                uplinks.stream().filter(link -> !touches(link, deadLeaf)).toList();
        repaired = others.get(0);
        flapping = others.get(1);
        risingBer = others.get(2);
        fading = others.get(3);
        slowed = hostLinks.get(hostLinks.size() - 1);
        burst = hostLinks.get(0);
        rehoused = hostLinks.get(1);
        hot = hostLinks.get(2);
    }

    static Instant at(double hour) {
        return START.plusSeconds(Math.round(hour * 3600));
    }

    private static boolean touches(Link link, Node node) {
        return link.ends().stream().anyMatch(end -> end.node().equals(node));
    }

    private static boolean in(double hour, double from, double to) {
        return hour >= from && hour < to;
    }

    /** The recorder asks it only to migrate. */
    static Subnets noSubnets() {
        return (Subnets) Proxy.newProxyInstance(
                Subnets.class.getClassLoader(), new Class<?>[] {Subnets.class}, (proxy, method, arguments) -> null);
    }

    /** Sweeps every {@code step} hours. serve is stopped from hour 100 to 124. */
    void record(Path folder, double step) {
        HistoryRecorder recorder = new HistoryRecorder(noSubnets(), new StoreHealth());
        Map<PortId, CounterValues> before = Map.of();
        long scans = 0;
        for (double hour = -12; hour <= 770; hour += step) {
            // The history counts two steps after a sweep as recorded.
            if (hour > 100 - 2 * step && hour < 124) {
                before = Map.of();
                continue;
            }
            double now = hour;
            FabricBuilder fabric = new FabricBuilder();
            Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
            Map<PortId, CounterValues> counters = new HashMap<>();
            List<Measurement> values = new ArrayList<>();
            for (Link link : whole.links()) {
                if (isSeenUp(link, hour)) {
                    LinkRate rate = LinkRate.parse(link.equals(slowed) && in(hour, 540, 552) ? "2xNDR" : "4xNDR");
                    for (Port end : link.ends()) {
                        PortId id = id(link, end, hour);
                        nodes.computeIfAbsent(
                                        id.node(),
                                        guid -> fabric.node(
                                                        guid,
                                                        end.node().type(),
                                                        end.node().portCount())
                                                .description(end.node().description()))
                                .port(id.port())
                                .rate(rate);
                        counters.put(id, count(link, end, id, rate, hour, step));
                        values.addAll(measure(link, end, id, hour));
                    }
                    fabric.connect(id(link, link.a(), hour), id(link, link.b(), hour));
                }
            }
            if (isSilent(hour)) {
                fabric.gap(new Gap(List.of(), "no answer", "", Gap.Cause.SILENT_NEIGHBOR));
            } else if (isUnread(hour)) {
                fabric.gap(new Gap(List.of(), "out of time", ""));
            }
            List<PortId> ends = repaired.ends().stream().map(Port::id).toList();
            Map.of(310.0, "isolated", 316.0, "restored").forEach((time, type) -> {
                if (time == now) {
                    recorder.happened(List.of(new Event(
                            at(now),
                            type,
                            type,
                            ends.stream().map(end -> new Event.Place(end, null)).toList())));
                }
            });
            Finding errors = new Finding(Severity.ERROR, "errors", "", ends);
            recorder.swept(new Sweep(
                    Snapshot.of(fabric.build())
                            .withMeasurements(values)
                            .with(Counters.class, new Counters(before, counters)),
                    in(hour, 300, 310)
                            ? List.of(new OpenFinding(1, "errors", errors, errors, at(300), at(hour), false))
                            : List.of(),
                    Optional.of(folder),
                    ++scans,
                    at(hour)));
            before = counters;
        }
    }

    private PortId id(Link link, Port end, double hour) {
        return link.equals(rehoused) && !end.node().isSwitch() && hour >= 403 ? new PortId(NEW_ADAPTER, 1) : end.id();
    }

    private static boolean isSilent(double hour) {
        return in(hour, 200, 204) || in(hour, 600, 602);
    }

    private static boolean isUnread(double hour) {
        return in(hour, 560, 565);
    }

    private boolean isSeenUp(Link link, double hour) {
        return !((touches(link, deadLeaf) && (in(hour, 48, 50) || in(hour, 90, 130)))
                || (touches(link, silentLeaf) && (isSilent(hour) || isUnread(hour)))
                || (link.equals(repaired) && in(hour, 310, 316))
                || (link.equals(rehoused) && in(hour, 400, 403))
                || (link.equals(flapping) && in(hour, 730, 732))
                || (touches(link, deadLeaf) && in(hour, 730, 732))
                // serve sees only its own cable.
                || (!link.equals(burst) && in(hour, 650, 652)));
    }

    /** Hosts send at 10% and 30% in turn, leaves send to them at 20%, and uplinks run at 50%. One host's port waits for two hours. */
    private CounterValues count(Link link, Port end, PortId id, LinkRate rate, double hour, double step) {
        double use = !end.node().isSwitch()
                ? (Math.round(hour / step) % 2 == 0 ? 0.1 : 0.3)
                : link.a().node().isSwitch() && link.b().node().isSwitch() ? 0.5 : 0.2;
        Map<Counter, Long> own = totals.computeIfAbsent(id, unused -> new EnumMap<>(Counter.class));
        own.merge(
                Counter.XMIT_DATA,
                Math.round(use * rate.dataBytesPerSecond().orElseThrow() * step * 3600 / 4),
                Long::sum);
        own.merge(
                Counter.XMIT_WAIT,
                Math.round((link.equals(hot) && end.node().isSwitch() && in(hour, 20, 22) ? 5e6 : 100) * step * 3600),
                Long::sum);
        own.merge(
                Counter.SYMBOL_ERRORS,
                link.equals(repaired) && end.equals(link.a()) && in(hour, 300, 310) ? Math.round(100 * step) : 0,
                Long::sum);
        own.merge(
                Counter.LINK_DOWNED,
                link.equals(flapping) && hour == 500
                        ? 7L
                        : touches(link, deadLeaf) && (hour == 50 || hour == 130) ? 1 : 0,
                Long::sum);
        return CounterValues.of(own, Set.of(), Math.round((hour + 24) * 3600) * 1_000_000_000);
    }

    /** All have noise and a daily swing. The new cable is worse than the old, and steady. */
    private List<Measurement> measure(Link link, Port end, PortId id, double hour) {
        boolean isNew = link.equals(repaired) && hour >= 316, isNear = end.equals(link.a());
        double swing = Math.sin(hour * Math.PI / 12), decline = Math.min(1, Math.max(0, hour - 400) / 300);
        return List.of(
                RAW.at(
                        id,
                        Math.pow(
                                10,
                                -8
                                        + 0.3 * swing
                                        + 0.3 * noise.nextGaussian()
                                        + (isNew ? 2 : 0)
                                        + (link.equals(risingBer) && isNear ? 3 * decline : 0))),
                EFFECTIVE.at(id, link.equals(burst) && hour == 700 ? 2e-10 : noise.nextInt(50) == 0 ? 1e-14 : 0.0),
                AVERAGE.at(id, link.equals(burst) && hour >= 600 ? 1e-12 : 0.0),
                LIGHT.at(
                        id,
                        link.equals(slowed) && hour > 660 && hour % 6 == 0
                                ? -40
                                : -1
                                        + 0.4 * swing
                                        + 0.2 * noise.nextGaussian()
                                        - (link.equals(fading) && isNear ? 3 * decline : 0)),
                CableSerial.QUANTITY.at(
                        id,
                        isNew
                                ? "NEW"
                                : "MT24%06d"
                                        .formatted(Math.floorMod(link.a().id().hashCode(), 1_000_000))));
    }
}
