package org.ibscope.health.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Notes which port of this host the fabric was read through, and which of its other ports may lead to another subnet. */
@Component
public final class LocalPortCollector implements Collector {
    private final Supplier<List<LocalDevice>> devices;

    @Activate
    public LocalPortCollector(@Reference MadService mad) {
        this(mad::devices);
    }

    LocalPortCollector(Supplier<List<LocalDevice>> devices) {
        this.devices = devices;
    }

    @Override
    public String name() {
        return "local ports";
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        LocalPort used = context.session().localPort();
        Set<Guid> seen = Stream.concat(
                        Stream.of(snapshot.fabric()),
                        snapshot.get(OtherSubnets.class).orElse(OtherSubnets.NONE).fabrics().stream())
                .flatMap(fabric -> fabric.nodes().stream())
                .flatMap(node -> node.endPorts().stream())
                .map(Port::guid)
                .collect(Collectors.toCollection(HashSet::new));
        seen.addAll(List.of(used.gid().guid(), new Guid(0)));
        // An XDR adapter shows one port in two devices, so each GUID counts once.
        List<LocalPorts.Name> unmet = devices.get().stream()
                .flatMap(device -> device.ports().stream())
                .filter(port -> port.isInfiniBand()
                        && port.state() == PortInfo.ACTIVE
                        && seen.add(port.gid().guid()))
                .map(LocalPorts.Name::of)
                .toList();
        return add(snapshot, new LocalPorts(LocalPorts.Name.of(used), unmet));
    }

    private static Snapshot add(Snapshot snapshot, LocalPorts ports) {
        Snapshot result = snapshot.with(LocalPorts.class, ports);
        if (ports.unmet().isEmpty()) {
            return result;
        }
        LocalPorts.Name first = ports.unmet().get(0);
        return result.withNote("The scan did not reach this host's other Active "
                + (ports.unmet().size() == 1 ? "port, " : "ports, ") + Text.all(ports.unmet())
                + ". To check another subnet, run again with -C " + first.device() + " -P " + first.port() + ".");
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(LocalPorts.class)
                .map(ports ->
                        ports.used().json().put("unmet", ports.unmet().stream().map(LocalPorts.Name::json)));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return add(
                snapshot,
                new LocalPorts(
                        LocalPorts.Name.of(saved),
                        saved.get("unmet").items().map(LocalPorts.Name::of).toList()));
    }
}
