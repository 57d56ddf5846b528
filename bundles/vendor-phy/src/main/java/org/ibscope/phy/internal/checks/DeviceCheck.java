package org.ibscope.phy.internal.checks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.Product;

/** A check of switches or adapters as a whole. */
abstract class DeviceCheck implements Check {
    abstract boolean canJudge(Device device);

    /** Judges those that it can, in the fabric's order. */
    abstract List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot);

    @Override
    public Set<String> needs() {
        return Set.of(Devices.COLLECTOR);
    }

    /** Readings are minutes apart, so a second sweep would only see the same one. */
    @Override
    public boolean opensAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(Devices.class)
                        .filter(devices -> devices.byGuid().values().stream().anyMatch(this::canJudge))
                        .isPresent()
                ? Optional.empty()
                : Optional.of(Readings.NONE);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Devices read = snapshot.get(Devices.class).orElseThrow();
        Map<Node, Device> devices = new LinkedHashMap<>();
        snapshot.fabric()
                .nodes()
                .forEach(node -> read.of(node).filter(this::canJudge).ifPresent(device -> devices.put(node, device)));
        return judge(devices, snapshot).stream()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** A finding with the part and the serial number that a return needs. */
    static Finding finding(Node node, Device device, Severity severity, String problem, String advice) {
        return new Finding(
                severity,
                node + ": " + problem
                        + device.product()
                                .map(product -> ". Part " + product.part() + ", serial " + product.serial())
                                .orElse(""),
                advice,
                List.of(new PortId(node.guid(), 0)));
    }

    static String part(Device device) {
        return device.product().map(Product::part).orElse("");
    }
}
