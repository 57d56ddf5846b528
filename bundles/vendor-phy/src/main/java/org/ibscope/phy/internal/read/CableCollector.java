package org.ibscope.phy.internal.read;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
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
    public Snapshot collect(Snapshot snapshot, Context context) {
        RegisterReader reader = RegisterReader.of(snapshot, context);
        Map<PortId, CableEnd> ends =
                new HashMap<>(cableReader(reader, snapshot.fabric()).read(false));
        context.previous()
                .flatMap(previous -> previous.get(Cables.class))
                .ifPresent(previous -> ends.replaceAll((id, now) -> {
                    CableEnd last = previous.ends().get(id);
                    return last == null ? now : now.with(now.registers(), Baselines.after(last, now));
                }));
        return add(snapshot, new Cables(ends, context.previous().isPresent()))
                .with(Chips.class, reader.chips())
                .withGaps(reader.gaps());
    }

    private static CableReader cableReader(RegisterReader reader, Fabric fabric) {
        return new CableReader(
                reader,
                fabric.nodes().stream()
                        .flatMap(node -> Cables.sockets(node, fabric))
                        .toList());
    }

    @Override
    public Snapshot collectAgain(Snapshot snapshot, Context context) {
        RegisterReader reader = RegisterReader.of(snapshot, context);
        Map<PortId, RegisterValues> counts =
                cableReader(reader, snapshot.fabric()).readCounts();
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
        return snapshot.with(Cables.class, cables)
                .withMeasurements(CableQuantities.of(
                        cables.ends().values(),
                        snapshot.fabric(),
                        LANES.in(snapshot).isPresent()));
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
