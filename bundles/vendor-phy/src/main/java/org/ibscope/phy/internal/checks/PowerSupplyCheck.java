package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;
import org.osgi.service.component.annotations.Component;

/** Finds switches that run on one power supply, and supplies whose fan has failed. The register is unconfirmed, so the other supply must read as good. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.NONE)
public final class PowerSupplyCheck extends DeviceCheck {
    private static final Evidence NOT_TOLD = Evidence.exempt("its model does not report its supplies"),
            NOT_UNDERSTOOD =
                    Evidence.missing("the state of a supply is not understood", "Look at the supplies' lights.");

    @Override
    public String id() {
        return "power-supply";
    }

    @Override
    boolean canJudge(Device device) {
        return device.supplies().stream().anyMatch(supply -> supply.state() == PowerSupplies.State.OK);
    }

    @Override
    boolean isSubject(Node node) {
        return node.isSwitch();
    }

    /** A switch that answers has power. So if no supply reads as good, either its model does not tell or the reading is wrong. */
    @Override
    Function<Device, Evidence> evidence(Devices devices) {
        Set<String> reporting = partsWith(devices, this::canJudge);
        return device -> {
            Evidence read = Readings.of(device.registers(), PowerSupplies.REGISTER, Product.REGISTER);
            if (!read.equals(Evidence.JUDGED)) {
                return read;
            }
            if (!canJudge(device)) {
                return reporting.contains(part(device)) ? NOT_UNDERSTOOD : NOT_TOLD;
            }
            return device.supplies().stream().anyMatch(supply -> supply.state() == PowerSupplies.State.UNKNOWN)
                    ? NOT_UNDERSTOOD
                    : Evidence.JUDGED;
        };
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        devices.forEach((node, device) -> {
            for (PowerSupplies.Supply supply : device.supplies()) {
                if (supply.hasBadFan()) {
                    findings.add(finding(
                                    node,
                                    device,
                                    Severity.WARNING,
                                    "the fan of power supply " + supply.number() + " has failed",
                                    "Look at the supply's light first, since the meaning of this register is unconfirmed. Then replace the supply, before it overheats.")
                            .about("supply " + supply.number())
                            .withAction("Replace power supply " + supply.number() + " of {}."));
                }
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
