package org.ibscope.phy.internal.read;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecHistogram;

/** Makes a reading of cables look as if their counters had been cleared at an earlier one. */
final class CountsSince {
    private static final List<Field<BitErrors>> ERRORS = Stream.concat(
                    Stream.of(BerKind.values())
                            .map(kind -> BitErrors.fields(kind).count()),
                    BitErrors.LANE_ERRORS.stream())
            .toList();

    private CountsSince() {}

    /** An end whose growth is not known is left out, since its totals may be another cable's. */
    static Cables of(Cables now, Cables start) {
        Map<PortId, CableEnd> ends = new HashMap<>();
        Set<PortId> frozen = new HashSet<>();
        now.ends().forEach((id, end) -> {
            Optional<RegisterValues> before =
                    Optional.ofNullable(start.ends().get(id)).map(CableEnd::registers);
            if (end.registers().get(BitErrors.REGISTER).isEmpty()) {
                ends.put(id, end);
            } else if (before.flatMap(values -> values.get(BitErrors.REGISTER)).isPresent() && !givesOnlyRates(end)) {
                ends.put(id, end.with(end.registers().with(gains(end.registers(), before.orElseThrow())), List.of()));
            }
            if (CableCollector.isFrozen(start, end, now.time())) {
                frozen.add(id);
            }
        });
        return new Cables(ends, Cables.Mode.SINCE, now.unsupported(), frozen, now.time());
    }

    private static boolean givesOnlyRates(CableEnd end) {
        return Stream.of(BerKind.EFFECTIVE, BerKind.SYMBOL)
                .flatMap(kind -> end.total(kind).stream())
                .anyMatch(total -> total.errors() == 0 && total.rate() * total.bits() >= 1);
    }

    /** Nothing, if the counters were cleared meanwhile: all that they hold is new then. */
    private static RegisterValues gains(RegisterValues now, RegisterValues start) {
        Data<BitErrors> after = now.get(BitErrors.REGISTER).orElseThrow().data();
        Data<BitErrors> before = start.get(BitErrors.REGISTER).orElseThrow().data();
        RegisterValues gains = new RegisterValues();
        if (Stream.concat(Stream.of(BitErrors.MILLIS), ERRORS.stream())
                .anyMatch(field -> Long.compareUnsigned(after.get(field), before.get(field)) < 0)) {
            return gains;
        }
        Data.Builder<BitErrors> errors = after.toBuilder();
        // The count of bits wraps within two years, and the difference holds even then.
        Stream.concat(Stream.of(BitErrors.MILLIS, BitErrors.BITS), ERRORS.stream())
                .forEach(field -> errors.set(field, after.get(field) - before.get(field)));
        // The device's own rates are of the totals. Without them, the counts give the rates.
        Stream.of(BerKind.values())
                .forEach(kind -> errors.set(BitErrors.fields(kind).magnitude(), BitErrors.NO_ERRORS));
        gains.add(errors.build());
        now.get(FecHistogram.REGISTER).map(FecHistogram::data).ifPresent(bins -> {
            Data<FecHistogram> old =
                    start.get(FecHistogram.REGISTER).map(FecHistogram::data).orElse(bins);
            Data.Builder<FecHistogram> grown = bins.toBuilder();
            for (int bin = 0; bin < FecHistogram.BINS; bin++) {
                grown.set(
                        FecHistogram.COUNTS,
                        bin,
                        Math.max(0, bins.get(FecHistogram.COUNTS, bin) - old.get(FecHistogram.COUNTS, bin)));
            }
            gains.add(grown.build());
        });
        return gains;
    }
}
