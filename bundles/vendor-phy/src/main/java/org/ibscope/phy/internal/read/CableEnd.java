package org.ibscope.phy.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.FecMode;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;

/**
 * What was read at one port.
 *
 * @param wasUp whether it had a link then
 * @param label as the device gives it, or empty
 * @param earlier the counts at the start of each window that ends with this reading, the shortest window first
 */
public record CableEnd(
        PortId id,
        boolean wasUp,
        String label,
        boolean countsSymbolErrors,
        RegisterValues registers,
        List<RegisterValues> earlier) {
    /** Empty if the cage is empty, or if the device does not tell. */
    public Optional<ModuleInfo> module() {
        return registers.get(ModuleInfo.REGISTER).filter(ModuleInfo::isPresent);
    }

    /** One value, or one for each of the port's lanes. None if the module does not measure it, or if the lanes are unknown. */
    public List<Double> values(Sensor sensor) {
        ModuleInfo module = registers.get(ModuleInfo.REGISTER).orElse(null);
        if (module == null || !module.measures(sensor)) {
            return List.of();
        }
        if (!sensor.isPerLane()) {
            return List.of(module.value(sensor, 0));
        }
        LaneMap lanes = registers.get(LaneMap.REGISTER).orElse(null);
        List<Double> values = new ArrayList<>();
        for (int lane = 0; lanes != null && lane < lanes.width(); lane++) {
            values.add(module.value(sensor, lanes.moduleLane(sensor, lane)));
        }
        return values;
    }

    /** False if the device refused every register that matters. */
    public boolean hasReadings() {
        return registers.get(ModuleInfo.REGISTER).isPresent()
                || registers.get(BitErrors.REGISTER).isPresent();
    }

    /** Whether the device answered for the module and the bit errors, if only by refusing. */
    public boolean isWhole() {
        return registers.isAnswered(ModuleInfo.REGISTER) && (!wasUp || registers.isAnswered(BitErrors.REGISTER));
    }

    /** Whether the link is known to be slower than a speed of {@link LinkStatus}. */
    public boolean isSlowerThan(int speed) {
        return registers
                .get(LinkStatus.REGISTER)
                .filter(status -> status.speed() != 0 && status.speed() < speed)
                .isPresent();
    }

    public FecMode fec() {
        return registers.get(LinkStatus.REGISTER).map(LinkStatus::fec).orElse(FecMode.UNKNOWN);
    }

    /** Since the counters were cleared. Empty if the device does not count that kind. */
    public Optional<ErrorRate> total(BerKind kind) {
        return total(kind, registers);
    }

    private Optional<ErrorRate> total(BerKind kind, RegisterValues values) {
        if (kind == BerKind.SYMBOL && !countsSymbolErrors) {
            return Optional.empty();
        }
        // An EDR chip has the count of effective errors in the field for symbol errors.
        BerKind counted = kind == BerKind.EFFECTIVE && !countsSymbolErrors ? BerKind.SYMBOL : kind;
        return values.get(BitErrors.REGISTER)
                .map(errors ->
                        ErrorRate.total(errors.rate(kind), errors.count(counted), errors.bits(), errors.seconds()));
    }

    /** In each window, the shortest first. */
    public List<ErrorRate> growth(BerKind kind) {
        if (earlier.isEmpty()) {
            return List.of();
        }
        return earlier.stream()
                .flatMap(start ->
                        total(kind, start).flatMap(before -> total(kind).flatMap(now -> now.since(before))).stream())
                .toList();
    }

    /** Since the reading before this one. Empty if there was none, or if no bit was counted meanwhile. */
    Optional<ErrorRate> recent(BerKind kind) {
        return earlier.stream()
                .findFirst()
                .flatMap(start -> total(kind, start))
                .flatMap(before -> total(kind).flatMap(now -> now.since(before)))
                .filter(rate -> rate.isKnown() && rate.isSettled());
    }

    /** The codewords in each bin, since the counters were cleared. None if the link has no histogram. */
    public List<Double> histogram() {
        return histogram(registers);
    }

    /** The same at the start of a window. */
    public List<Double> histogram(RegisterValues values) {
        int bins = registers.get(FecBins.REGISTER).map(FecBins::count).orElse(0);
        return values.get(FecHistogram.REGISTER)
                .map(counts -> IntStream.range(0, bins).mapToObj(counts::count).toList())
                .orElse(List.of());
    }

    /** The same, quick to ask. What serve keeps is packed. */
    public CableEnd unpacked() {
        if (earlier.isEmpty()) {
            return with(registers.unpacked(), earlier);
        }
        return with(
                registers.unpacked(),
                earlier.stream().map(RegisterValues::unpacked).toList());
    }

    CableEnd with(RegisterValues now, List<RegisterValues> starts) {
        return new CableEnd(id, wasUp, label, countsSymbolErrors, now, starts);
    }

    /** The same at the end of a window. If a count did not come again, there is no window. */
    CableEnd readAgain(RegisterValues counts) {
        boolean isWhole = counts.get(BitErrors.REGISTER).isPresent() && counts.isAnswered(FecHistogram.REGISTER);
        return isWhole ? with(registers.with(counts), List.of(registers.counts())) : this;
    }

    Json saved() {
        return Saved.port(id)
                .put("up", wasUp)
                .put("label", label)
                .put("symbolErrors", countsSymbolErrors)
                .put("registers", registers.saved())
                .put("earlier", earlier.stream().map(RegisterValues::saved));
    }

    static CableEnd restore(JsonInput saved, Fabric fabric, Map<Register<?>, RegisterValues.Restored> latest) {
        PortId id = Saved.portId(saved);
        Port known = fabric.port(id);
        return new CableEnd(
                known == null ? id : known.id(),
                saved.get("up").flag(),
                Text.printable(saved.get("label").text()),
                saved.get("symbolErrors").flag(),
                RegisterValues.restore(saved.get("registers"), latest),
                List.copyOf(saved.get("earlier")
                        .items()
                        .map(RegisterValues::restore)
                        .toList()));
    }
}
