package org.ibscope.phy.internal.read;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads every cable's ends: once, twice with --window, and in serve in the background. */
@Component
public final class CableCollector implements Collector {
    static final Duration INTERVAL = Duration.ofMinutes(5);

    /** How many ports are read at a time, which bounds the memory that a reading needs. */
    private static final int SLICE = 50_000;

    private static final Setting LANES =
            Setting.flag("lanes", "Add each lane's light and laser bias to the metrics and the page.");

    /** The version of what both collectors keep in a snapshot. */
    static final int FORMAT = 1;

    @Override
    public String name() {
        return Cables.COLLECTOR;
    }

    @Override
    public Set<String> serves() {
        return WHEN_NEEDED;
    }

    @Override
    public List<Quantity> quantities() {
        return CableQuantities.ALL;
    }

    @Override
    public List<Setting> options() {
        return List.of(WINDOW, LANES);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(INTERVAL);
    }

    @Override
    public boolean runsInBackground() {
        return true;
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        RegisterReader reader = RegisterReader.of(snapshot, context);
        boolean isWatched = context.previous().isPresent();
        Map<PortId, CableEnd> before = context.previous()
                .flatMap(previous -> previous.get(Cables.class))
                .map(Cables::ends)
                .orElse(Map.of());
        Map<PortId, CableEnd> ends = new HashMap<>();
        List<Port> ports = sockets(snapshot.fabric());
        Snapshot result = snapshot;
        for (int first = 0; first < ports.size(); first += SLICE) {
            Collection<CableEnd> read = new CableReader(
                            reader, ports.subList(first, Math.min(ports.size(), first + SLICE)))
                    .read(false)
                    .values();
            result = measure(result, read);
            for (CableEnd now : read) {
                CableEnd last = before.get(now.id());
                ends.put(
                        now.id(),
                        !isWatched
                                ? now
                                : now.with(
                                        now.registers().packed(),
                                        last == null ? List.of() : Baselines.after(last, now)));
            }
        }
        return result.with(Cables.class, new Cables(ends, isWatched))
                .with(Chips.class, reader.chips())
                .withGaps(reader.gaps());
    }

    private static List<Port> sockets(Fabric fabric) {
        return fabric.nodes().stream()
                .sorted(Comparator.comparing(Node::guid))
                .flatMap(node -> Cables.sockets(node, fabric))
                .toList();
    }

    @Override
    public Snapshot collectAgain(Snapshot snapshot, Context context) {
        RegisterReader reader = RegisterReader.of(snapshot, context);
        Map<PortId, RegisterValues> counts = new CableReader(reader, sockets(snapshot.fabric())).readCounts();
        Map<PortId, CableEnd> ends =
                new HashMap<>(snapshot.get(Cables.class).map(Cables::ends).orElse(Map.of()));
        ends.replaceAll((id, first) -> {
            RegisterValues now = counts.get(id);
            return now == null
                    ? first
                    : first.with(
                            first.registers().with(now),
                            List.of(first.registers().counts()));
        });
        return add(snapshot, new Cables(ends, false)).withGaps(reader.gaps());
    }

    private static Snapshot add(Snapshot snapshot, Cables cables) {
        return measure(snapshot.with(Cables.class, cables), cables.ends().values());
    }

    private static Snapshot measure(Snapshot snapshot, Collection<CableEnd> ends) {
        return snapshot.withMeasurements(
                CableQuantities.of(ends, snapshot.fabric(), LANES.in(snapshot).isPresent()));
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Cables.class)
                .filter(cables -> !cables.ends().isEmpty())
                .map(cables -> Json.object()
                        .put("format", FORMAT)
                        .put(
                                "ports",
                                cables.ends().values().stream()
                                        .sorted(Comparator.comparing(CableEnd::id))
                                        .map(CableEnd::saved)));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        requireFormat(saved);
        Map<PortId, CableEnd> ends = new HashMap<>();
        saved.get("ports").items().map(CableEnd::restore).forEach(end -> ends.put(end.id(), end));
        Cables cables = new Cables(ends, false);
        // The file has the measurements, but perhaps not the lanes'.
        return LANES.in(snapshot).isPresent() ? add(snapshot, cables) : snapshot.with(Cables.class, cables);
    }

    static void requireFormat(JsonInput saved) {
        if (saved.get("format").number(Integer.MAX_VALUE) > FORMAT) {
            throw saved.problem("a later release of ibscope saved these registers; open the file with that");
        }
    }
}
