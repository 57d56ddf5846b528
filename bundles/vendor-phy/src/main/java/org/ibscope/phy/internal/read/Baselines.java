package org.ibscope.phy.internal.read;

import java.util.List;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;

/** Chooses the windows over which serve judges growth: since the last reading, and over the last one to two hours. */
final class Baselines {
    /** Two of these are the 125 minutes that NVIDIA's limit for symbol errors needs. */
    private static final double STEP_SECONDS = 3750;

    /** What the default limit for symbol errors needs. A link of one or two lanes takes longer than a step for it. */
    private static final double STEP_BITS = 6e14;

    private Baselines() {}

    /** The starts are the last reading, the latest step and the step before. A new module begins afresh. */
    static List<RegisterValues> after(CableEnd kept, CableEnd now) {
        CableEnd last = kept.with(kept.registers().unpacked(), kept.earlier());
        if (seconds(last.registers()) > seconds(now.registers())
                || !last.wasUp()
                || !now.wasUp()
                || !last.module().map(ModuleInfo::serial).equals(now.module().map(ModuleInfo::serial))) {
            return List.of();
        }
        RegisterValues latest = last.registers().counts().packed();
        if (last.earlier().isEmpty()) {
            return List.of(latest, latest, latest);
        }
        RegisterValues step = last.earlier().get(1);
        return seconds(latest) - seconds(step) >= STEP_SECONDS
                        && (now.isSlowerThan(LinkStatus.HDR) || bits(latest) - bits(step) >= STEP_BITS)
                ? List.of(latest, latest, step)
                : List.of(latest, step, last.earlier().get(2));
    }

    private static double seconds(RegisterValues values) {
        return values.get(BitErrors.REGISTER).map(BitErrors::seconds).orElse(0.0);
    }

    private static double bits(RegisterValues values) {
        return values.get(BitErrors.REGISTER).map(BitErrors::bits).orElse(0.0);
    }
}
