package org.ibscope.phy.internal.checks;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.read.RegisterValues;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;

/** Whether a port's counters are enough to call its link good. */
record BerEvidence(Fabric fabric, Cables cables) {
    private static final Evidence
            STUCK = Evidence.stuck("the BER counters are stuck", "Clear them with mlxlink --pc, or reset the device."),
            NOT_COUNTED = Evidence.exempt("a link below EDR, whose bits are not counted");

    /** 4xHDR, for a link whose rate is not known. */
    private static final double USUAL_BITS_PER_SECOND = 2e11;

    Evidence at(CableEnd end, Map<BerKind, Double> limits) {
        RegisterValues registers = end.registers();
        // The FEC mode chooses the limit, and with the module it chooses the peers.
        Evidence read = Readings.of(
                registers, BitErrors.REGISTER, LinkStatus.REGISTER, ModuleInfo.REGISTER, FecHistogram.REGISTER);
        if (!read.equals(Evidence.JUDGED)) {
            return read;
        }
        boolean hasHistogram = registers.get(FecHistogram.REGISTER).isPresent();
        boolean hasStart = end.earlier().stream()
                .anyMatch(start -> start.get(BitErrors.REGISTER).isPresent()
                        && (!hasHistogram || start.get(FecHistogram.REGISTER).isPresent()));
        if ((hasHistogram && !registers.isAnswered(FecBins.REGISTER))
                || (cables.mode() == Cables.Mode.WINDOW && !hasStart)) {
            return Readings.UNREAD;
        }

        ErrorRate total = end.total(BerKind.EFFECTIVE).orElseThrow();
        if (total.bits() == 0 && end.isSlowerThan(LinkStatus.EDR)) {
            return NOT_COUNTED;
        }
        if (total.isStuck()
                || cables.frozen().contains(end.id())
                || end.growth(BerKind.EFFECTIVE).stream().anyMatch(ErrorRate::isStuck)) {
            return STUCK;
        }
        return limits.entrySet().stream()
                .map(limit -> enoughBits(end, limit.getKey(), limit.getValue()))
                .reduce(Evidence.JUDGED, Evidence::and);
    }

    /** Where no window allows a verdict the totals do, unless a window has more errors than chance explains. */
    private Evidence enoughBits(CableEnd end, BerKind kind, double limit) {
        List<ErrorRate> windows = end.growth(kind);
        if (windows.stream().anyMatch(window -> window.isSurelyBelow(limit))) {
            return Evidence.JUDGED;
        }
        ErrorRate open = windows.stream()
                .filter(window -> window.isLikelyAtLeast(limit))
                .findFirst()
                .orElseGet(() -> end.total(kind).orElseThrow());
        if (open.isSurelyBelow(limit) && open.isSettled()) {
            return Evidence.JUDGED;
        }
        return Evidence.tooShort(
                open.errors() > 0
                        ? "some errors, in too few bits for a verdict"
                        : "too few bits since the counters were cleared",
                open.timeLeft(limit, bitsPerSecond(end)));
    }

    double bitsPerSecond(CableEnd end) {
        return Optional.ofNullable(fabric.port(end.id()))
                .map(Port::rate)
                .map(rate -> 8.0 * rate.dataBytesPerSecond().orElse(0))
                .filter(bits -> bits > 0)
                .orElse(USUAL_BITS_PER_SECOND);
    }
}
