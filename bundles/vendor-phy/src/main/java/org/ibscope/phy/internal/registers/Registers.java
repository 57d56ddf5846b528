package org.ibscope.phy.internal.registers;

import java.util.List;

/** All the registers that this bundle reads. */
public final class Registers {
    public static final List<Register<?>> ALL = List.of(
            LinkStatus.REGISTER,
            DownReason.REGISTER,
            ModuleInfo.REGISTER,
            LastDown.REGISTER,
            BitErrors.REGISTER,
            FecHistogram.REGISTER,
            FecBins.REGISTER,
            PortNumber.REGISTER,
            LaneMap.REGISTER,
            PanelLabel.REGISTER,
            Product.REGISTER,
            ChipTemperature.REGISTER,
            FanList.REGISTER,
            FanSpeed.REGISTER,
            FanAlarms.REGISTER,
            PowerSupplies.REGISTER,
            PcieLink.REGISTER,
            FastRecovery.REGISTER);

    private Registers() {}
}
