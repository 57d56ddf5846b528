package org.ibscope.phy.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.read.RegisterReader;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("hardware")
@Command(
        description = {
            "List the switches and adapters, with serial number, temperature, fans, power and PCIe.",
            "With a node, show each of its fans and power supplies. Exits 3 if some could not be read."
        })
public final class HardwareCommand extends InventoryCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NODE",
            description = "Only this node: its description, host name, GUID or LID.")
    private @Nullable String nodeText;

    @Activate
    public HardwareCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad, snapshots, Devices.COLLECTOR);
    }

    @Override
    public int run(Invocation call) {
        Map<String, Snapshot> taken = take(call, nodeText, (scanned, readers) -> {
            List<Node> nodes = nodes(scanned.fabric());
            RegisterReader reader = readers.get();
            return scanned.with(Devices.class, Devices.read(reader, nodes)).withGaps(reader.gaps());
        });
        taken.replaceAll((name, snapshot) -> withGaps(snapshot));
        Map<String, List<DeviceViews.Row>> rows = new LinkedHashMap<>();
        taken.forEach((name, snapshot) -> rows.put(name, rows(snapshot)));
        print(
                taken,
                rows,
                (report, name) -> report.put(
                        "nodes", requireNonNull(rows.get(name)).stream().map(DeviceViews::json)),
                DeviceViews::csv,
                own -> {
                    if (nodeText != null && own.size() == 1) {
                        DeviceViews.details(own.get(0), call.out());
                    } else {
                        DeviceViews.table(own, call.out());
                    }
                },
                call);
        return end(
                call,
                taken,
                name -> requireNonNull(rows.get(name)).stream()
                        .filter(row -> row.lack() != null)
                        .map(DeviceViews.Row::node));
    }

    private static Devices devices(Snapshot snapshot) {
        return snapshot.get(Devices.class).orElse(new Devices(Map.of(), Set.of()));
    }

    private Snapshot withGaps(Snapshot snapshot) {
        Devices devices = devices(snapshot);
        return withGapFor(
                nodes(snapshot.fabric()).stream()
                        .filter(node -> !node.isBuiltIn()
                                && devices.of(node)
                                        .filter(device -> device.isWhole(node.isSwitch()))
                                        .isEmpty()),
                devices.unsupported(),
                snapshot);
    }

    private List<DeviceViews.Row> rows(Snapshot snapshot) {
        Set<Guid> unread = unread(snapshot);
        return nodes(snapshot.fabric()).stream()
                .map(node -> {
                    Device device = devices(snapshot).of(node).orElse(Device.unread(node.guid()));
                    return new DeviceViews.Row(node, device, lack(device.hasReadings(), node, unread));
                })
                .toList();
    }

    private List<Node> nodes(Fabric fabric) {
        return (nodeText == null
                        ? fabric.nodes().stream().filter(node -> !node.isBuiltIn())
                        : NodeFinder.all(fabric, nodeText).stream())
                .sorted(Comparator.comparing((Node node) -> !node.isSwitch()).thenComparing(BY_NAME))
                .toList();
    }
}
