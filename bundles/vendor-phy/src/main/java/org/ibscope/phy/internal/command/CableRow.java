package org.ibscope.phy.internal.command;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FastRecovery;
import org.ibscope.phy.internal.registers.LastDown;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Sensor;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable, as cables lists it.
 *
 * @param label as on the front panel, or empty
 * @param lack why there is no reading, or null if there is one
 */
record CableRow(
        Port port,
        String label,
        Optional<CableEnd> end,
        @Nullable String lack) {
    /** In the order in which they are shown. */
    static final List<BerKind> KINDS = List.of(BerKind.RAW, BerKind.EFFECTIVE, BerKind.SYMBOL);

    /** Lost data counts before what FEC could not correct, and that before what it could. */
    static final Comparator<CableRow> WORST_FIRST = Comparator.comparingDouble(
                    (CableRow row) -> row.rateOrNone(BerKind.SYMBOL))
            .thenComparingDouble(row -> row.rateOrNone(BerKind.EFFECTIVE))
            .thenComparingDouble(row -> row.rateOrNone(BerKind.RAW))
            .reversed();

    Optional<ErrorRate> ber(BerKind kind) {
        return end.flatMap(each -> each.total(kind)).filter(ErrorRate::isKnown);
    }

    private double rateOrNone(BerKind kind) {
        return ber(kind).map(ErrorRate::rate).orElse(0.0);
    }

    Optional<ModuleInfo> module() {
        return end.flatMap(CableEnd::module);
    }

    <T> Optional<T> get(Register<T> register) {
        return end.flatMap(each -> each.registers().get(register));
    }

    List<Double> values(Sensor sensor) {
        return end.map(each -> each.values(sensor)).orElse(List.of());
    }

    /** A topology file tells only of ports that have a cable. */
    boolean isUp() {
        return port.hasLink() || port.peer() != null;
    }

    Optional<String> rate() {
        return Optional.ofNullable(isUp() ? port.rate() : null).map(LinkRate::toString);
    }

    Optional<String> fec() {
        return get(LinkStatus.REGISTER).map(status -> status.fec().toString());
    }

    Optional<String> downReason() {
        return get(DownReason.REGISTER).map(DownReason::toString);
    }

    Optional<String> lastDown() {
        return get(LastDown.REGISTER).flatMap(LastDown::reason);
    }

    Optional<String> fastRecovery() {
        return end.map(read -> read.registers().all(FastRecovery.REGISTER).stream()
                        .flatMap(counts -> counts.events().stream())
                        .sorted()
                        .collect(Collectors.joining("; ")))
                .filter(text -> !text.isEmpty());
    }

    Optional<Double> metres() {
        return module().flatMap(module -> module.metres().stream().boxed().findAny());
    }

    List<Double> histogram() {
        return end.map(CableEnd::histogram).orElse(List.of());
    }
}
