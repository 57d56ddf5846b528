package org.ibscope.phy.internal.read;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.Register;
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

    /** Firmware may answer from a copy that it renews now and then, so counters that stand still for less are not stuck. */
    private static final Duration FROZEN = Duration.ofMinutes(1);

    @Override
    public String name() {
        return Cables.COLLECTOR;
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
        Cables before = context.previous()
                .flatMap(previous -> previous.get(Cables.class))
                .orElse(Cables.of(Map.of(), Set.of()));
        Instant start = Instant.now();
        Set<PortId> frozen = new HashSet<>();

        Map<PortId, CableEnd> ends = new HashMap<>();
        List<Port> ports = sockets(snapshot.fabric());
        Snapshot result = snapshot;
        for (int first = 0; first < ports.size(); first += SLICE) {
            Collection<CableEnd> read = new CableReader(
                            reader, ports.subList(first, Math.min(ports.size(), first + SLICE)))
                    .read(false)
                    .values();
            List<CableEnd> measured = new ArrayList<>();
            for (CableEnd now : read) {
                CableEnd last = before.ends().get(now.id());
                if (isFrozen(before, now, start)) {
                    frozen.add(now.id());
                }
                List<RegisterValues> starts = last == null ? List.of() : Baselines.after(last, now);
                ends.put(now.id(), isWatched ? now.with(now.registers().packed(), starts) : now);
                measured.add(now.with(
                        now.registers(),
                        starts.stream().limit(1).map(RegisterValues::unpacked).toList()));
            }
            result = measure(result, measured);
        }
        return result.with(
                        Cables.class,
                        new Cables(
                                ends,
                                isWatched ? Cables.Mode.WATCHED : Cables.Mode.ONCE,
                                reader.unsupported(),
                                frozen,
                                Instant.now()))
                .with(Chips.class, reader.chips())
                .withGaps(reader.gaps());
    }

    static boolean isFrozen(Cables before, CableEnd now, Instant time) {
        CableEnd last = before.ends().get(now.id());
        Optional<BitErrors> counts = now.registers().get(BitErrors.REGISTER);
        return last != null
                && (before.frozen().contains(now.id())
                        || !before.time().plus(FROZEN).isAfter(time))
                && counts.isPresent()
                && counts.equals(last.registers().get(BitErrors.REGISTER));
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
        Instant start = Instant.now();
        Cables before = snapshot.get(Cables.class).orElse(Cables.of(Map.of(), Set.of()));
        Map<PortId, RegisterValues> counts = new CableReader(reader, sockets(snapshot.fabric())).readCounts();

        Map<PortId, CableEnd> ends = new HashMap<>(before.ends());
        ends.replaceAll((id, first) -> first.readAgain(counts.getOrDefault(id, new RegisterValues())));
        Set<PortId> frozen = ends.values().stream()
                .filter(end -> !end.earlier().isEmpty() && isFrozen(before, end, start))
                .map(CableEnd::id)
                .collect(Collectors.toSet());
        return add(snapshot, new Cables(ends, Cables.Mode.WINDOW, before.unsupported(), frozen, Instant.now()))
                .withGaps(reader.gaps());
    }

    @Override
    public Snapshot countFrom(Snapshot snapshot, Snapshot start) {
        Cables before = start.get(Cables.class).orElse(Cables.of(Map.of(), Set.of()));
        return snapshot.get(Cables.class)
                .map(now -> snapshot.with(Cables.class, CountsSince.of(now, before)))
                .orElse(snapshot);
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
                .map(cables -> SavedRegisters.begin(cables.unsupported())
                        .put("window", cables.mode() == Cables.Mode.WINDOW)
                        .put("frozen", cables.frozen().stream().sorted().map(Saved::port))
                        .put(
                                "ports",
                                cables.ends().values().stream()
                                        .sorted(Comparator.comparing(CableEnd::id))
                                        .map(CableEnd::saved)));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        SavedRegisters.requireKnown(saved);
        Map<PortId, CableEnd> ends = new HashMap<>();
        Map<Register<?>, RegisterValues.Restored> latest = new HashMap<>();
        saved.get("ports")
                .items()
                .map(port -> CableEnd.restore(port, snapshot.fabric(), latest))
                .forEach(end -> ends.put(end.id(), end));
        Map<Guid, List<RegisterValues>> read = ends.values().stream()
                .collect(Collectors.groupingBy(
                        end -> end.id().node(), Collectors.mapping(CableEnd::registers, Collectors.toList())));
        Cables cables = new Cables(
                ends,
                saved.get("window").optional().filter(JsonInput::flag).isPresent()
                        ? Cables.Mode.WINDOW
                        : Cables.Mode.ONCE,
                SavedRegisters.unsupported(saved, snapshot, read),
                saved.get("frozen").optional().stream()
                        .flatMap(JsonInput::items)
                        .map(Saved::portId)
                        .collect(Collectors.toSet()),
                Instant.EPOCH);
        // The file has the measurements, but perhaps not the lanes'.
        return LANES.in(snapshot).isPresent() ? add(snapshot, cables) : snapshot.with(Cables.class, cables);
    }
}
