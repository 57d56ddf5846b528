package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.Sensor;
import org.osgi.service.component.annotations.Component;

/** Finds chips that are near or past their own limit. The modules' temperatures belong to optics. */
@Component(service = Check.class)
@Finds(
        kind = {Finds.Kind.HOST, Finds.Kind.SWITCH},
        harm = Finds.Harm.UNKNOWN)
public final class TemperatureCheck extends DeviceCheck {
    private static final Threshold MARGIN =
            new Threshold("chip-margin", 10, "Warn when a chip is within this many degrees of its own limit.");

    /** For a device that sets none. Quantum-2 has this one. */
    private static final double USUAL_LIMIT = 105;

    private static final Evidence NO_VALUE = Evidence.missing(
            "its sensor reads 0, which no running chip does", "Read it again. If it stays at 0, reset the device.");

    @Override
    public String id() {
        return "temperature";
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(MARGIN);
    }

    @Override
    boolean canJudge(Device device) {
        return device.temperature().isPresent();
    }

    @Override
    Function<Device, Evidence> evidence(Devices devices) {
        return device ->
                device.temperature().filter(chip -> chip.celsius() == 0).isPresent()
                        ? NO_VALUE
                        : Readings.of(device.registers(), ChipTemperature.REGISTER);
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        double margin = MARGIN.in(snapshot);
        List<Finding> findings = new ArrayList<>();
        devices.forEach((node, device) -> {
            ChipTemperature chip = device.temperature().orElseThrow();
            double limit = chip.limit().orElse(USUAL_LIMIT);
            if (chip.celsius() >= Math.min(limit, limit - margin)) {
                boolean hasBadFan = device.fans().stream()
                        .anyMatch(fan ->
                                fan.state() == Device.FanState.STOPPED || fan.state() == Device.FanState.TOO_SLOW);
                findings.add(finding(
                                node,
                                device,
                                chip.celsius() >= limit ? Severity.ERROR : Severity.WARNING,
                                "its chip is at " + Sensor.TEMPERATURE.text(chip.celsius()) + ", and its limit is "
                                        + Sensor.TEMPERATURE.text(limit),
                                hasBadFan
                                        ? "One of its fans has failed: replace that first."
                                        : node.isSwitch()
                                                ? "Check the temperature of the air at its inlet, that nothing blocks the airflow, and that its fans blow the same way as the rack's."
                                                : "Check the host's fans and the airflow over the adapter.")
                        .withAction("Check the fans of {}, and clear whatever blocks its airflow."));
            }
        });
        return findings;
    }
}
