package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds adapters whose PCIe link is narrower or slower than it could be. */
@Component(service = Check.class)
public final class PcieCheck extends DeviceCheck {
    /** If this share of like adapters run the same way, and at least this many, the hosts are built so. */
    private static final double BY_DESIGN = 0.8;

    private static final int FEWEST = 3;

    @Override
    public String id() {
        return "pcie";
    }

    @Override
    boolean canJudge(Device device) {
        return device.pcie().isPresent();
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        // Within a kind of host, an adapter's name stands for its slot.
        Map<List<String>, List<Map.Entry<Node, Device>>> kinds = devices.entrySet().stream()
                .collect(Collectors.groupingBy(
                        each -> List.of(
                                part(each.getValue()),
                                HostName.of(each.getKey())
                                        .map(name -> name.host().replaceAll("\\d+", "") + " " + name.adapter())
                                        .orElse("")),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<Map.Entry<Node, Device>> kind : kinds.values()) {
            kind.stream()
                    .filter(each -> isHeldBack(each.getKey(), link(each)))
                    .collect(Collectors.groupingBy(
                            each -> link(each).toString(), LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(same -> {
                        if (same.size() >= FEWEST && same.size() >= BY_DESIGN * kind.size()) {
                            findings.add(note(same));
                        } else {
                            same.forEach(each -> findings.add(alone(each.getKey(), each.getValue())));
                        }
                    });
        }
        return findings;
    }

    private static PcieLink link(Map.Entry<Node, Device> adapter) {
        return adapter.getValue().pcie().orElseThrow();
    }

    private static boolean isDegraded(PcieLink link) {
        int possible = link.slotGeneration() == 0
                ? link.bestGeneration()
                : Math.min(link.bestGeneration(), link.slotGeneration());
        return link.width() < link.bestWidth() || link.generation() < possible;
    }

    /** An older slot matters only if it cannot carry the port's traffic. */
    private static boolean isHeldBack(Node node, PcieLink link) {
        return isDegraded(link) || (link.generation() < link.bestGeneration() && isBottleneck(node, link));
    }

    private static boolean isBottleneck(Node node, PcieLink link) {
        return node.ports().stream()
                .filter(Port::hasLink)
                .flatMap(port -> Stream.ofNullable(port.rate()))
                .anyMatch(rate -> rate.dataBytesPerSecond().orElse(0) > link.bytesPerSecond());
    }

    private static String problem(Node node, PcieLink link) {
        return "its PCIe link runs at " + link + ", but the adapter can do "
                + PcieLink.name(link.bestGeneration(), link.bestWidth())
                + (isBottleneck(node, link) ? "; that is slower than its InfiniBand link" : "");
    }

    private static Finding alone(Node node, Device device) {
        PcieLink link = device.pcie().orElseThrow();
        return isDegraded(link)
                ? finding(
                                node,
                                device,
                                Severity.WARNING,
                                problem(node, link),
                                "Reseat the adapter and its riser, and check the slot's width and its settings in the BIOS.")
                        .withAction("With the host off, reseat the adapter {} and its riser.")
                : finding(
                        node,
                        device,
                        Severity.INFO,
                        problem(node, link),
                        "The slot is the limit. Move the adapter if the host has a faster slot.");
    }

    private static Finding note(List<Map.Entry<Node, Device>> same) {
        Node first = same.get(0).getKey();
        return new Finding(
                Severity.INFO,
                first + ": " + problem(first, link(same.get(0))) + ". The same is true of "
                        + Text.count(same.size() - 1, "similar adapter"),
                "Since so many run the same way, this is probably by design. If it is not, check the slots' settings in the BIOS.",
                same.stream().map(each -> new PortId(each.getKey().guid(), 0)).toList());
    }
}
