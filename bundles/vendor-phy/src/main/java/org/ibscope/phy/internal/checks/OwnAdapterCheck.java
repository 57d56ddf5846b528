package org.ibscope.phy.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.PcieState;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.DeviceCollector;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.ModuleMemory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** What the registers tell node-check's own rules: the PCIe link, the cable's speed, and whether a port holds a module. */
@Component
public final class OwnAdapterCheck implements AdapterCheck {
    @Override
    public Set<String> ids() {
        return Set.of();
    }

    @Override
    public Result check(Snapshot read, Collector.Context context) {
        // The user may have left out only the checks that need the devices.
        Snapshot device =
                read.get(Cables.class).isPresent() && read.get(Devices.class).isEmpty()
                        ? new DeviceCollector().collect(read, context)
                        : read;
        return new Result(
                Map.of(),
                List.of(),
                0,
                Map.of(),
                new Hardware(pcie(device, requireNonNull(read.fabric().origin())), cableSpeed(read)));
    }

    private static List<PcieState> pcie(Snapshot read, Port own) {
        return read.get(Devices.class).flatMap(devices -> devices.of(own.node())).stream()
                .map(device -> new PcieLinks(own.node(), device.pcieLinks()))
                .flatMap(card -> card.links().stream()
                        .map(link -> new PcieState(
                                link.now(), link.best(), new PcieState.Rate(link.slotGeneration(), card.share(link)))))
                .toList();
    }

    private static @Nullable LinkSpeed cableSpeed(Snapshot read) {
        return read.measurements().of(CableSerial.TOP_SPEED).stream()
                .map(each -> LinkSpeed.valueOf(each.text()))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    @Override
    public boolean holdsModule(MadSession session) {
        Address self = Address.of(Route.LOCAL);
        Reply<NodeInfo> node =
                session.call(Request.get(self, NodeInfo.LAYOUT, 0).tries(1));
        if (!node.ok() || node.data().get(NodeInfo.VENDOR_ID) != ModuleMemory.VENDOR) {
            return false;
        }
        Reply<ModuleMemory> module = session.call(
                Request.get(self, ModuleMemory.IDENTIFIER, session.localPort().number())
                        .tries(1));
        return module.ok() && module.data().get(ModuleMemory.FIRST_BYTE) != 0;
    }
}
