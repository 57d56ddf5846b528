package org.ibscope.phy.internal.checks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.Product;

/** A check of switches or adapters as a whole. */
abstract class DeviceCheck implements Check {
    /** Whether a node is of the kind that has this part. */
    boolean isSubject(Node node) {
        return true;
    }

    abstract boolean canJudge(Device device);

    /** Tells what there is to go by for each of these devices. */
    abstract Function<Device, Evidence> evidence(Devices devices);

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
                        .filter(devices -> !devices.byGuid().isEmpty())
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

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Devices read = snapshot.get(Devices.class).orElseThrow();
        Function<Device, Evidence> evidence = evidence(read);
        return Coverage.ofNodes(
                "device",
                snapshot.fabric().nodes().stream()
                        .filter(node -> !node.isBuiltIn() && isSubject(node))
                        .toList(),
                node -> read.of(node).map(evidence).orElseGet(() -> Readings.absent(node, read.unsupported())));
    }

    /** The part numbers of the devices that have something. */
    static Set<String> partsWith(Devices devices, Predicate<Device> has) {
        return devices.byGuid().values().stream()
                .filter(has)
                .map(DeviceCheck::part)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.toSet());
    }

    /** A finding with the part and the serial number that a return needs. */
    static Finding finding(Node node, Device device, Severity severity, String problem, String advice) {
        return new Finding(severity, new Wording(node, problem), advice, List.of(new PortId(node.guid(), 0)))
                .withEvidence(
                        "parts",
                        device.product()
                                .map(product -> "Part " + product.part() + ", serial " + product.serial())
                                .orElse(""));
    }

    static String part(Device device) {
        return device.product().map(Product::part).orElse("");
    }
}
