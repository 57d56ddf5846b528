package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.osgi.service.component.annotations.Component;

/** Finds switches that run on one power supply. The register is unconfirmed, so the other supply must read as good. */
@Component(service = Check.class)
public final class PowerSupplyCheck extends DeviceCheck {
    @Override
    public String id() {
        return "power-supply";
    }

    @Override
    boolean canJudge(Device device) {
        return device.supplies().stream().anyMatch(supply -> supply.state() == PowerSupplies.State.OK);
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        devices.forEach((node, device) -> {
            for (PowerSupplies.Supply supply : device.supplies()) {
                boolean isAbsent = supply.state() == PowerSupplies.State.ABSENT;
                if (isAbsent || supply.state() == PowerSupplies.State.NO_POWER) {
                    findings.add(finding(
                                    node,
                                    device,
                                    Severity.WARNING,
                                    "power supply " + supply.number() + (isAbsent ? " is absent" : " gives no power")
                                            + ", so the switch runs on one supply",
                                    "Look at the supply's light first, since the meaning of this register is unconfirmed. "
                                            + (isAbsent
                                                    ? "Then reseat the supply, or fit one."
                                                    : "Then check its cord and its feed; if those are good, replace it."))
                            .about("supply " + supply.number())
                            .withAction(
                                    isAbsent
                                            ? "Fit or reseat power supply " + supply.number() + " of {}."
                                            : "Check the cord and the feed of power supply " + supply.number()
                                                    + " of {}, and replace the supply if they are good."));
                }
            }
        });
        return findings;
    }
}
