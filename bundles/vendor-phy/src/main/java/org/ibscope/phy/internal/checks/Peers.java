package org.ibscope.phy.internal.checks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;

/** What is usual among ports that are alike in speed, FEC and medium. */
final class Peers {
    /** Fewer say nothing about what is usual. */
    private static final int FEWEST = 5;

    private final Cables cables;
    private final Function<CableEnd, OptionalDouble> value;
    private final double share;
    private final Map<List<?>, Optional<Double>> usual = new HashMap<>();

    /** Usual is the value that this share of the ports does not exceed. */
    Peers(Cables cables, Function<CableEnd, OptionalDouble> value, double share) {
        this.cables = cables;
        this.value = value;
        this.share = share;
    }

    /** Empty if it has too few peers. */
    Optional<Double> of(CableEnd end) {
        return usual.computeIfAbsent(kind(end), kind -> {
            double[] sorted = cables.ends().values().stream()
                    .filter(CableEnd::wasUp)
                    .map(CableEnd::unpacked)
                    .filter(other -> kind(other).equals(kind))
                    .flatMapToDouble(other -> value.apply(other).stream())
                    .sorted()
                    .toArray();
            return sorted.length < FEWEST ? Optional.empty() : Optional.of(sorted[(int) (share * (sorted.length - 1))]);
        });
    }

    private static List<?> kind(CableEnd end) {
        return List.of(
                end.registers().get(LinkStatus.REGISTER).map(LinkStatus::speed),
                end.fec(),
                end.module().map(ModuleInfo::isCopper));
    }
}
