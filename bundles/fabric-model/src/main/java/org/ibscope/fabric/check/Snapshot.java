package org.ibscope.fabric.check;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.jspecify.annotations.Nullable;

/** A fabric and what collectors have read about it. Immutable: adding to it gives a new one. */
public final class Snapshot {
    private static final String NAMED_HOSTS = "named hosts";

    private final Fabric fabric;
    private final Map<Class<?>, Object> data;
    private final List<Gap> gaps;
    private final List<String> notes;
    private final Measurements measurements;
    private final Settings settings;
    private final @Nullable Instant taken;

    private Snapshot(
            Fabric fabric,
            Map<Class<?>, Object> data,
            List<Gap> gaps,
            Settings settings,
            List<String> notes,
            Measurements measurements,
            @Nullable Instant taken) {
        this.taken = taken;
        this.fabric = fabric;
        this.notes = notes;
        this.measurements = measurements;
        this.settings = settings;
        this.data = data;
        this.gaps = gaps;
    }

    public static Snapshot of(Fabric fabric) {
        return new Snapshot(fabric, Map.of(), fabric.gaps(), Settings.NONE, List.of(), Measurements.NONE, null);
    }

    public Fabric fabric() {
        return fabric;
    }

    /** When the fabric was read. Empty for another tool's file, which does not say. */
    public Optional<Instant> taken() {
        return Optional.ofNullable(taken);
    }

    public Snapshot takenAt(Instant time) {
        return new Snapshot(fabric, data, gaps, settings, notes, measurements, time);
    }

    /** The same settings, data and collectors' gaps, about another fabric. */
    public Snapshot withFabric(Fabric other) {
        return new Snapshot(other, data, other.gaps(), settings, notes, measurements, taken).withGaps(collectorsGaps());
    }

    /** What a collector added under a type. */
    public <T> Optional<T> get(Class<T> type) {
        return Optional.ofNullable(type.cast(data.get(type)));
    }

    /** Adds immutable data that has a structure of its own. Only checks see it; outputs show {@link #withMeasurements}. */
    public <T> Snapshot with(Class<T> type, T value) {
        Map<Class<?>, Object> more = new HashMap<>(data);
        more.put(type, value);
        return new Snapshot(fabric, more, gaps, settings, notes, measurements, taken);
    }

    /** Records something that a collector could not read. */
    public Snapshot with(Gap gap) {
        return withGaps(List.of(gap));
    }

    /** Records several such things. */
    public Snapshot withGaps(List<Gap> more) {
        return new Snapshot(
                fabric,
                data,
                Stream.concat(gaps.stream(), more.stream().filter(gap -> !gaps.contains(gap)))
                        .toList(),
                settings,
                notes,
                measurements,
                taken);
    }

    /** The same in which the gaps beyond the fabric's own are one collector's. */
    public Snapshot withGapsLeftBy(String collector) {
        return new Snapshot(fabric, data, fabric.gaps(), settings, notes, measurements, taken)
                .withGaps(collectorsGaps().stream()
                        .map(gap -> gap.leftBy(collector))
                        .toList());
    }

    /** The same with only some of its gaps, for a question about a part of the fabric. */
    public Snapshot keepingGaps(Predicate<Gap> keeps) {
        return new Snapshot(
                fabric.withGaps(keeps),
                data,
                gaps.stream().filter(keeps).toList(),
                settings,
                notes,
                measurements,
                taken);
    }

    /** Replaces what the user asked of this run. */
    public Snapshot withSettings(Map<String, List<String>> values) {
        return withSettings(Settings.of(values));
    }

    public Snapshot withSettings(Settings all) {
        return new Snapshot(fabric, data, gaps, all, notes, measurements, taken);
    }

    public Settings settings() {
        return settings;
    }

    /** What the user asked of this run, such as a threshold. For a file, ask {@link Setting#files}. */
    public Optional<String> setting(String name) {
        return settings(name).stream().reduce((earlier, later) -> later);
    }

    /** Each value of a setting that may repeat. */
    public List<String> settings(String name) {
        return settings.get(name);
    }

    /** The hosts of --nodes or --job, for a collector that reads only a part of a large fabric. */
    public List<String> namedHosts() {
        return settings.parsed(NAMED_HOSTS, String[].class).map(List::of).orElse(List.of());
    }

    public Snapshot withNamedHosts(Collection<String> names) {
        return withSettings(settings.withParsed(NAMED_HOSTS, names.toArray(String[]::new)));
    }

    /** What the scan and the collectors could not read. */
    public List<Gap> gaps() {
        return gaps;
    }

    public boolean complete() {
        return gaps.isEmpty();
    }

    /** Adds a sentence about what the run does not cover. Unlike a gap, it leaves the run complete. */
    public Snapshot withNote(String note) {
        return new Snapshot(
                fabric,
                data,
                gaps,
                settings,
                Stream.concat(notes.stream(), Stream.of(note)).distinct().toList(),
                measurements,
                taken);
    }

    public List<String> notes() {
        return notes;
    }

    /** Adds values for every output to show. */
    public Snapshot withMeasurements(Collection<Measurement> values) {
        return new Snapshot(fabric, data, gaps, settings, notes, measurements.plus(values), taken);
    }

    public Measurements measurements() {
        return measurements;
    }

    /** Only the data, measurements, gaps and notes that it has beyond those of an earlier stage. */
    public Snapshot since(Snapshot earlier) {
        Map<Class<?>, Object> added = new HashMap<>(data);
        Set<Object> old = Collections.newSetFromMap(new IdentityHashMap<>());
        old.addAll(earlier.data.values());
        added.values().removeIf(old::contains);
        return new Snapshot(
                fabric,
                added,
                Stream.concat(
                                fabric.gaps().stream(),
                                collectorsGaps().stream().filter(gap -> !earlier.gaps.contains(gap)))
                        .toList(),
                settings,
                notes.stream().filter(note -> !earlier.notes.contains(note)).toList(),
                measurements.since(earlier.measurements),
                null);
    }

    /** Adds another snapshot's data, measurements, notes and collectors' gaps. The fabric and the settings stay. */
    public Snapshot plus(Snapshot other) {
        Map<Class<?>, Object> all = new HashMap<>(data);
        all.putAll(other.data);
        return new Snapshot(
                        fabric,
                        all,
                        gaps,
                        settings,
                        Stream.concat(notes.stream(), other.notes.stream())
                                .distinct()
                                .toList(),
                        measurements.plus(other.measurements),
                        taken == null ? other.taken : taken)
                .withGaps(other.collectorsGaps());
    }

    /** The gaps to show: one that several collectors met is there once. */
    public List<Gap> distinctGaps() {
        return gaps.stream().map(gap -> gap.leftBy("")).distinct().toList();
    }

    /** The gaps beyond the fabric's own. */
    public List<Gap> collectorsGaps() {
        return gaps.subList(fabric.gaps().size(), gaps.size());
    }
}
