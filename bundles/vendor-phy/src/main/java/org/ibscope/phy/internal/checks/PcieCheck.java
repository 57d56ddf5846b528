package org.ibscope.phy.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds adapters whose PCIe link is narrower or slower than it could be. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.HOST, harm = Finds.Harm.SLOW_LINK, onHost = false)
public final class PcieCheck extends DeviceCheck {
    /** If this share of like adapters run the same way, and at least two, the hosts are built so. */
    private static final double BY_DESIGN = 0.8;

    private static final Evidence NO_LINK = Evidence.exempt("its firmware shows no link to a host"),
            LINK_LOST =
                    Evidence.missing(
                            "it shows no PCIe link, though others of its part do",
                            "Check that its host is on and sees the adapter.");

    @Override
    public String id() {
        return "pcie";
    }

    @Override
    boolean canJudge(Device device) {
        return device.pcie().isPresent();
    }

    @Override
    boolean isSubject(Node node) {
        return !node.isSwitch();
    }

    @Override
    Function<Device, Evidence> evidence(Devices devices) {
        Set<String> withLink = partsWith(devices, this::canJudge);
        return device -> {
            // The part number chooses its peers.
            Evidence read = Readings.of(device.registers(), PcieLink.REGISTER, Product.REGISTER);
            if (!read.equals(Evidence.JUDGED)) {
                return read;
            }
            if (!device.hasAllPcieIndexes()) {
                return Readings.UNREAD;
            }
            return canJudge(device) ? Evidence.JUDGED : withLink.contains(part(device)) ? LINK_LOST : NO_LINK;
        };
    }

    @Override
    List<Finding> judge(Map<Node, Device> devices, Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        // Within a kind of host, an adapter's name stands for its slot.
        Map<List<String>, List<PcieLinks>> kinds = devices.entrySet().stream()
                .collect(Collectors.groupingBy(
                        each -> List.of(
                                part(each.getValue()),
                                HostName.of(each.getKey())
                                        .map(name -> name.host().replaceAll("\\d+", "") + " " + name.adapter())
                                        .orElse("")),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                each -> new PcieLinks(
                                        each.getKey(), each.getValue().pcieLinks()),
                                Collectors.toList())));
        for (List<PcieLinks> kind : kinds.values()) {
            int mostLanes = kind.stream().mapToInt(PcieLinks::lanes).max().orElse(0);
            kind.stream()
                    .filter(adapter -> adapter.heldBack().isPresent())
                    .collect(Collectors.groupingBy(PcieLinks::toString, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(same -> {
                        if (same.size() > 1 && same.size() >= BY_DESIGN * kind.size()) {
                            findings.add(note(same));
                        } else {
                            same.forEach(adapter -> findings.add(
                                    alone(adapter, requireNonNull(devices.get(adapter.node())), mostLanes)));
                        }
                    });
        }
        return findings;
    }

    /** No register tells a slot's width. So a narrow link is a fault only if one like it is wider, or if it costs bandwidth. */
    private static Finding alone(PcieLinks adapter, Device device, int mostLanes) {
        boolean isFault = adapter.isSlow()
                || (adapter.isNarrow()
                        && (adapter.links().size() > 1 || adapter.lanes() < mostLanes || adapter.isBottleneck()));
        return isFault
                ? finding(
                                adapter.node(),
                                device,
                                Severity.WARNING,
                                adapter.problem(),
                                "Reseat the adapter and its riser, and check the slot's width and its settings in the BIOS.")
                        .withAction("With the host off, reseat the adapter {} and its riser.")
                : finding(
                        adapter.node(),
                        device,
                        Severity.INFO,
                        adapter.problem(),
                        "The slot is probably the limit. Move the adapter if the host has a better slot.");
    }

    private static Finding note(List<PcieLinks> same) {
        PcieLinks first = same.get(0);
        return new Finding(
                Severity.INFO,
                first.node() + ": " + first.problem() + ". The same is true of "
                        + Text.count(same.size() - 1, "similar adapter"),
                "Since they run the same way, this is probably by design. If it is not, check the slots' settings in the BIOS.",
                same.stream().map(each -> new PortId(each.node().guid(), 0)).toList());
    }
}
