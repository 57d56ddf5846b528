package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds fans that have stopped, are outside the switch's limits, or are missing. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.NONE)
public final class FansCheck extends DeviceCheck {
    private static final String REPLACE = "Reseat the fan unit; if that does not help, replace it.";
    private static final Evidence NO_FANS = Evidence.exempt("no fans of its own");

    @Override
    public String id() {
        return "fans";
    }

    @Override
    boolean canJudge(Device device) {
        return device.registers().get(FanList.REGISTER).isPresent();
    }

    @Override
    boolean isSubject(Node node) {
        return node.isSwitch();
    }

    @Override
    Function<Device, Evidence> evidence(Devices devices) {
        Set<String> withFans = partsWith(
                devices, device -> canJudge(device) && !numbers(device).isEmpty());
        return device -> {
            // The part number tells which fans it should have.
            Evidence read = Readings.of(device.registers(), FanList.REGISTER, FanAlarms.REGISTER, Product.REGISTER);
            if (!read.equals(Evidence.JUDGED)) {
                return read;
            }
            if (!device.hasAllFanSpeeds()) {
                return Readings.UNREAD;
            }
            if (numbers(device).isEmpty() && !withFans.contains(part(device))) {
                return NO_FANS;
            }
            return device.fans().stream().anyMatch(fan -> fan.state() == Device.FanState.UNKNOWN)
                    ? Readings.UNSUPPORTED
                    : Evidence.JUDGED;
        };
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        Map<String, List<Integer>> usual = devices.values().stream()
                .filter(device -> !part(device).isEmpty())
                .collect(Collectors.groupingBy(
                        DeviceCheck::part, Collectors.collectingAndThen(Collectors.toList(), FansCheck::usualFans)));
        List<Finding> findings = new ArrayList<>();
        devices.forEach((node, device) -> {
            for (Device.Fan fan : device.fans()) {
                if (fan.state() != Device.FanState.OK && fan.state() != Device.FanState.UNKNOWN) {
                    boolean hasStopped = fan.state() == Device.FanState.STOPPED;
                    String speed = fan.rpm().isPresent() ? " (" + fan.rpm().getAsInt() + " rpm)" : "";
                    findings.add(finding(
                                    node,
                                    device,
                                    hasStopped ? Severity.ERROR : Severity.WARNING,
                                    "fan " + fan.number()
                                            + (hasStopped
                                                    ? " has stopped"
                                                    : " turns "
                                                            + (fan.state() == Device.FanState.TOO_SLOW
                                                                    ? "slower"
                                                                    : "faster")
                                                            + " than the switch allows" + speed),
                                    REPLACE)
                            .about("fan " + fan.number())
                            .withAction("Reseat the unit with fan " + fan.number()
                                    + " of {}, and replace it if the fan does not recover."));
                }
            }
            List<Integer> own = numbers(device);
            List<Integer> missing = usual.getOrDefault(part(device), List.of()).stream()
                    .filter(fan -> !own.contains(fan))
                    .toList();
            if (!missing.isEmpty()) {
                findings.add(finding(
                                node,
                                device,
                                Severity.WARNING,
                                (missing.size() == 1 ? "it lacks fan " : "it lacks fans ") + Text.all(missing)
                                        + ", which most switches of this part have",
                                "Check that every fan unit is there and seated.")
                        .about("missing fans")
                        .withAction("Fit or reseat " + (missing.size() == 1 ? "fan " : "fans ") + Text.all(missing)
                                + " of {}."));
            }
        });
        return findings;
    }

    /** Those that more than half of the switches have. */
    private static List<Integer> usualFans(List<Device> alike) {
        List<List<Integer>> lists = alike.stream().map(FansCheck::numbers).toList();
        return IntStream.range(0, FanList.MOST)
                .boxed()
                .filter(fan ->
                        2 * lists.stream().filter(list -> list.contains(fan)).count() > lists.size())
                .toList();
    }

    private static List<Integer> numbers(Device device) {
        return device.registers().get(FanList.REGISTER).orElseThrow().numbers();
    }
}
