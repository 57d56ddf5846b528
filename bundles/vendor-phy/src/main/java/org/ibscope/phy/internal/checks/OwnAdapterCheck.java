package org.ibscope.phy.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.mad.Address;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.PcieState;
import org.ibscope.phy.internal.read.CableCollector;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.DeviceCollector;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.ModuleMemory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The bit error rates and the modules at both ends of one of this host's cables, and its adapter's hardware, for node-check. */
@Component
public final class OwnAdapterCheck implements AdapterCheck {
    /** The first three digits of the device ids of Quantum and its successors, which all have registers. */
    private static final int QUANTUM_FAMILY = 0xd2f;

    private static final Evidence TOO_SOON = Evidence.exempt("it has not counted long enough for a verdict");

    private static List<Check> cableChecks() {
        return List.of(new BerCheck(), new OpticsCheck());
    }

    private static Stream<Check> checks() {
        return Stream.concat(cableChecks().stream(), Stream.of(new TemperatureCheck()));
    }

    @Override
    public Set<String> ids() {
        return checks().map(Check::id).collect(Collectors.toSet());
    }

    @Override
    public List<Threshold> thresholds() {
        return checks().flatMap(check -> check.thresholds().stream()).toList();
    }

    @Override
    public Result check(Snapshot adapter, Collector.Context context) {
        Port own = requireNonNull(adapter.fabric().origin());
        Optional<OwnCable> both = adapter.get(OwnCable.class).filter(OwnCable::farEndAnswers);
        if (both.isEmpty() && context.session().localPort().isLimitedMember()) {
            return Result.unjudged(ids(), Evidence.exempt("partitions hide the registers"));
        }
        Snapshot unread = both.map(cable -> adapter.withFabric(cable.fabric())).orElse(adapter);
        Snapshot cable = new CableCollector().collect(unread, context);
        if (both.isPresent() && hasMissedSwitch(cable, both.get().farEnd(), context.session())) {
            cable = new CableCollector().collect(unread, context);
        }
        // The switch's fans and temperature are no reason to drain this host.
        Snapshot device = lacksRegisters(cable, own) ? adapter : new DeviceCollector().collect(adapter, context);
        Map<Check, Snapshot> subjects = new LinkedHashMap<>();
        for (Check check : cableChecks()) {
            subjects.put(check, cable);
        }
        subjects.put(new TemperatureCheck(), device);
        Map<String, List<Finding>> findings = new TreeMap<>();
        Map<String, Evidence> evidence = new TreeMap<>();
        subjects.forEach((check, read) -> {
            Optional<String> skip = check.reasonToSkip(read);
            findings.put(check.id(), skip.isPresent() ? List.of() : check.run(read));
            evidence.put(check.id(), skip.map(Evidence::exempt).orElseGet(() -> evidence(check.coverage(read))));
        });
        return new Result(
                findings,
                Stream.concat(cable.gaps().stream(), device.gaps().stream())
                        .distinct()
                        .toList(),
                0,
                evidence,
                new Hardware(pcie(device, own), cableSpeed(cable)));
    }

    private static boolean lacksRegisters(Snapshot read, Port port) {
        return read.get(Cables.class)
                .orElseThrow()
                .unsupported()
                .contains(port.node().guid());
    }

    /** A model is tried once at a few of its devices. Here there is one, so a lost packet would pass for a lack of registers. */
    private static boolean hasMissedSwitch(Snapshot read, Port far, MadSession session) {
        if (far.node().info().get(NodeInfo.DEVICE_ID) >> 4 != QUANTUM_FAMILY
                || !lacksRegisters(read, far)
                || lacksRegisters(read, requireNonNull(far.peer()))) {
            return false;
        }
        Reply<ChipInfo> reply = session.call(Request.get(Address.of(far.lid()), ChipInfo.LAYOUT, 0));
        MadException failure = reply.failure();
        return (failure == null || failure.kind() != MadException.Kind.STATUS)
                && new ChipInfo(reply.data()).hasRegisters();
    }

    /** A host that has just booted cannot prove its BER for up to an hour, and must get jobs meanwhile. */
    private static Evidence evidence(Coverage coverage) {
        return Stream.of(
                        coverage.unproven().stream()
                                .map(Coverage.Part::evidence)
                                .map(each -> each.needs().isZero() ? each : TOO_SOON),
                        coverage.exempt().stream().map(Coverage.Part::evidence),
                        coverage.judged().stream().map(any -> Evidence.JUDGED))
                .flatMap(each -> each)
                .reduce(Evidence::and)
                .orElse(Readings.UNSUPPORTED);
    }

    private static List<PcieState> pcie(Snapshot read, Port own) {
        return read.get(Devices.class).flatMap(devices -> devices.of(own.node())).stream()
                .map(device -> new PcieLinks(own.node(), device.pcieLinks()))
                .flatMap(card -> card.links().stream()
                        .map(link -> new PcieState(
                                new PcieState.Rate(link.generation(), link.width()),
                                new PcieState.Rate(link.bestGeneration(), link.bestWidth()),
                                new PcieState.Rate(link.slotGeneration(), card.share(link)))))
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
