package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.health.Health;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** One window, a reading at a time. It has no clock and does not wait. */
final class BurnIn {
    /** The quantity that vendors measure a device's release under. */
    private static final String FIRMWARE = "firmware";

    private final Health health;
    private final CollectorRunner counting;
    private final Criteria criteria;
    private final String fabric, release;
    private final List<SubnetWindow> subnets = new ArrayList<>();
    private List<CableResult> passed = List.of();
    private @Nullable List<CableResult> results;
    private Instant since = Instant.EPOCH;
    private Duration window = Duration.ZERO;

    BurnIn(Health health, CollectorRunner counting, Criteria criteria, String fabric, String release) {
        this.health = health;
        this.counting = counting;
        this.criteria = criteria;
        this.fabric = fabric;
        this.release = release;
    }

    /** Begins a window with each subnet's first reading. Without a length, it is as long as the checks need. */
    Certificate begin(
            List<Snapshot> readings, Instant now, Optional<Duration> length, Optional<SavedProgress> retested) {
        readings.forEach(reading -> subnets.add(new SubnetWindow(health, counting, reading, reading)));
        passed = retested.map(SavedProgress::passed).orElse(List.of());
        since = now;
        Certificate first = next(readings, now);
        // Without a plan, only the last window knows which cables there should be.
        results = Results.withVanished(
                first.measured(),
                retested.filter(any -> !criteria.hasPlan())
                        .map(SavedProgress::cables)
                        .orElse(List.of()));
        window = length.orElse(Duration.ofSeconds(Times.seconds(first.needs()) + 1));
        return new Certificate(
                fabric, release, criteria, window, since, now, first.firmware(), results, first.others());
    }

    /** Goes on with a window. The devices have kept counting meanwhile. */
    Certificate resume(SavedProgress saved, List<Snapshot> readings, Instant now, Optional<Duration> length) {
        Set<PortId> known = saved.cables().stream()
                .flatMap(result -> result.cable().ports().stream())
                .collect(Collectors.toSet());
        if (saved.subnets().size() != readings.size()
                || readings.stream()
                        .anyMatch(reading ->
                                known.stream().allMatch(port -> reading.fabric().port(port) == null))) {
            throw new InputException("the saved burn-in is of another fabric, or of other subnets");
        }
        for (int i = 0; i < readings.size(); i++) {
            subnets.add(SubnetWindow.restore(
                    health, counting, readings.get(i), saved.subnets().get(i)));
        }
        since = saved.since();
        window = length.orElse(saved.window());
        results = saved.cables();
        passed = saved.passed().stream()
                .filter(result -> result.since().isBefore(since))
                .toList();
        return next(readings, now);
    }

    /** {@code now} is when the readings began. */
    Certificate next(List<Snapshot> readings, Instant now) {
        List<CableResult> cables = new ArrayList<>();
        List<Reason> others = new ArrayList<>();
        for (int i = 0; i < readings.size(); i++) {
            SubnetWindow.Judgement judged = subnets.get(i).judge(readings.get(i), since, now);
            cables.addAll(judged.cables());
            others.addAll(judged.others());
        }
        results = Results.next(
                cables,
                results,
                passed,
                readings.stream().allMatch(reading -> reading.fabric().complete()));
        return new Certificate(fabric, release, criteria, window, since, now, firmware(readings), results, others);
    }

    List<SubnetWindow> subnets() {
        return subnets;
    }

    private static List<String> firmware(List<Snapshot> readings) {
        Map<String, Set<Guid>> devices = new TreeMap<>();
        for (Snapshot reading : readings) {
            for (Measurement value : reading.measurements().of(FIRMWARE)) {
                PortId device = Planes.of(reading.fabric()).whole(value.port());
                Node node = reading.fabric().node(value.port().node());
                String model =
                        (node != null && node.isSwitch() ? "Switch " : "Adapter ") + String.join(" ", value.labels());
                devices.computeIfAbsent(model + ": " + value.text(), unused -> new HashSet<>())
                        .add(device.node());
            }
        }
        return devices.entrySet().stream()
                .map(each -> each.getKey() + " on " + Text.count(each.getValue().size(), "device"))
                .toList();
    }
}
