package org.ibscope.sim.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/**
 * Reaches the simulated fabric: the file in the property {@code ibscope.sim}, or the demo if there is none, with the
 * faults in the file {@code ibscope.sim.faults}. It is built at first use and lasts as long as the bundle.
 */
@Component(service = {Transport.class, SimTransport.class})
public final class SimTransport implements Transport {
    private final Supplier<SimFabric> source;
    private final AgentRegistry agents = new AgentRegistry();
    private final Set<String> plantedDemoFaults = new HashSet<>();
    private @Nullable SimFabric fabric;
    private boolean isDemo;

    @Activate
    public SimTransport(BundleContext context, @Reference FabricFiles files) {
        source = () -> load(files, context.getProperty("ibscope.sim"), context.getProperty("ibscope.sim.faults"));
    }

    /** Simulates a fabric that is already at hand. */
    public SimTransport(Fabric model, SimulatedAgent... agents) {
        source = () -> new SimFabric(model, this.agents);
        List.of(agents).forEach(this.agents::add);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addAgent(SimulatedAgent agent) {
        agents.add(agent);
        if (fabric != null && isDemo) {
            DemoFabric.plantAgentFaults(fabric, plantedDemoFaults);
        }
    }

    void removeAgent(SimulatedAgent agent) {
        agents.remove(agent);
    }

    List<FaultVerb> agentVerbs() {
        return List.copyOf(agents.verbs().values());
    }

    private SimFabric load(FabricFiles files, @Nullable String topology, @Nullable String faults) {
        SimFabric loaded = topology == null
                ? DemoFabric.create(agents)
                : simulate(files.open(SnapshotReader.Input.of(Path.of(topology))));
        isDemo = topology == null;
        if (isDemo) {
            plantedDemoFaults.clear();
            DemoFabric.plantAgentFaults(loaded, plantedDemoFaults);
        }
        if (faults != null) {
            UserFiles.eachLine(Path.of(faults), line -> FaultParser.plant(loaded, line));
        }
        return loaded;
    }

    private SimFabric simulate(Snapshot saved) {
        SimFabric simulated = new SimFabric(whole(saved.fabric()), agents);
        SavedState.restore(saved, simulated);
        return simulated;
    }

    /** Refuses a file with gaps: a scan of the simulated fabric would report the known part as the whole. */
    private static Fabric whole(Fabric model) {
        if (!model.complete()) {
            throw new IbException("Cannot simulate part of a fabric: "
                    + model.describe(model.gaps().get(0)) + ". ibscope topology FILE shows what the file holds.");
        }
        return model;
    }

    private synchronized SimFabric fabric() {
        if (fabric == null) {
            fabric = source.get();
        }
        return fabric;
    }

    /** Plants one fault. */
    void plant(List<String> words) {
        FaultParser.plant(fabric(), words);
    }

    @Override
    public String name() {
        return "sim";
    }

    @Override
    public List<LocalDevice> devices() {
        List<LocalDevice> devices = new ArrayList<>();
        for (SimNode adapter : fabric().localAdapters()) {
            String name = "sim" + devices.size();
            Node node = adapter.model;
            devices.add(new LocalDevice(
                    name,
                    node.type(),
                    "ibscope simulator",
                    "1.0.0",
                    "0",
                    node.guid(),
                    new Guid(node.info().get(NodeInfo.SYSTEM_GUID)),
                    fabric().localPorts(adapter).stream()
                            .map(port -> new SimChannel(fabric(), name, port).port())
                            .toList()));
        }
        return devices;
    }

    @Override
    public LocalPort choose(@Nullable String device, int number) {
        List<LocalPort> ports = fabricPorts();
        return Stream.concat(
                        Stream.of(new SimChannel(fabric(), SimChannel.DEVICE, fabric().local).port()), ports.stream())
                .filter(port ->
                        (device == null || device.equals(port.device())) && (number == 0 || number == port.number()))
                .findFirst()
                .orElseThrow(() -> new InputException("The simulated host has only "
                        + Text.all(ports.stream().map(LocalPort::name).toList()) + ", not "
                        + (device == null ? "" : Text.quote(device) + " ")
                        + (number == 0 ? "at any port" : "port " + number)));
    }

    @Override
    public Channel open(LocalPort port) {
        SimNode adapter =
                fabric().localAdapters().get(Integer.parseInt(port.device().substring("sim".length())));
        return new SimChannel(fabric(), port.device(), adapter.ports[port.number()]);
    }
}
