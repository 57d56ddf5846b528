package org.ibscope.phy.internal.checks;

import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.RegisterValues;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;

/** Tells a module that has nothing to measure from one whose readings are missing. */
final class OpticsEvidence {
    static final String ASK_FIRMWARE = "mlxlink shows the firmware's own words for the code.";

    private static final Evidence
            UNKNOWN_CODE = Evidence.missing("down for a reason that ibscope does not know", ASK_FIRMWARE),
            NO_SENSORS = Evidence.exempt("copper, or a module without sensors"),
            NO_VALUES = Evidence.missing("the module has sensors and gives no values", "Reseat the module.");

    private OpticsEvidence() {}

    /** Empty for a cage with nothing in it. */
    static Optional<Evidence> at(CableEnd end) {
        RegisterValues registers = end.registers();
        ModuleInfo module = end.module().orElse(null);
        if (registers
                .get(DownReason.REGISTER)
                .filter(reason -> !reason.isKnown())
                .isPresent()) {
            return Optional.of(UNKNOWN_CODE);
        }
        if (module == null) {
            boolean mayHoldOne = !end.wasUp()
                    && registers
                            .get(ModuleInfo.REGISTER)
                            .filter(cage -> !cage.isUnplugged())
                            .isPresent();
            if (!registers.isAnswered(ModuleInfo.REGISTER)
                    || (mayHoldOne && !registers.isAnswered(DownReason.REGISTER))) {
                return Optional.of(Readings.UNREAD);
            }
            // A link through a chassis's backplane has no module.
            return Optional.of(registers.isRefused(ModuleInfo.REGISTER) ? Readings.UNSUPPORTED : NO_SENSORS)
                    .filter(any -> end.wasUp());
        }
        return Optional.of(end.wasUp() ? sensors(module, registers) : Readings.of(registers, DownReason.REGISTER));
    }

    private static Evidence sensors(ModuleInfo module, RegisterValues registers) {
        if (Stream.of(Sensor.values()).noneMatch(module::measures)) {
            return module.claimsSensors() ? NO_VALUES : NO_SENSORS;
        }
        boolean hasLight = Stream.of(Sensor.values()).anyMatch(sensor -> sensor.isPerLane() && module.measures(sensor));
        return hasLight ? Readings.of(registers, LaneMap.REGISTER) : Evidence.JUDGED;
    }
}
