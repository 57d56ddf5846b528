package org.ibscope.phy.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobScope;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.CableReader;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.RegisterReader;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("cables")
@Command(
        description = {
            "List the cables' ends, with bit error rates, light, part and serial number.",
            "With a port, show both ends of its cable side by side. Exits 3 if some could not be read."
        })
public final class CablesCommand extends InventoryCommand {
    /** The ports on the paths between the hosts that the user named. */
    private record OnPaths(Set<PortId> ports) {}

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NODE",
            description = "Only this node: its description, host name, GUID or LID.")
    private @Nullable String nodeText;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORT",
            description = "A port's number, or a label such as 17/2.")
    private @Nullable String portText;

    @Option(
            names = "--worst",
            paramLabel = "N",
            description = "Show only the N worst ends, sorted by symbol BER, then effective BER, then raw BER.")
    private @Nullable String worstText;

    @Mixin
    private final NodesOption hosts;

    @Activate
    public CablesCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs) {
        super(mad, snapshots, Cables.COLLECTOR);
        hosts = new NodesOption(jobs);
    }

    @Override
    Needs alsoNeeds() {
        return hosts.needs();
    }

    @Override
    List<Source> choose(Sources sources, List<Source> having) {
        if (portText != null) {
            sources.requireOne(having, Text.quote(String.valueOf(nodeText)));
        }
        return hosts.concerned(having);
    }

    @Override
    Snapshot limit(Snapshot snapshot, Source source) {
        JobScope scope = hosts.scope(snapshot, source).orElse(null);
        if (scope == null) {
            return snapshot;
        }
        source.call().warn(scope.describe());
        Set<PortId> ports = snapshot.fabric().nodes().stream()
                .flatMap(node -> Cables.sockets(node, snapshot.fabric()))
                .map(Port::id)
                .filter(scope::covers)
                .collect(Collectors.toSet());
        return scope.narrow(snapshot).with(OnPaths.class, new OnPaths(ports));
    }

    @Override
    public int run(Invocation call) {
        int worst = worstText == null ? 0 : Numbers.parseInt("--worst", worstText, 1, Integer.MAX_VALUE);
        if (worst > 0 && portText != null) {
            throw usage("--worst and a port do not go together");
        }
        if (portText != null && !PortLabels.isLabel(portText) && !portText.matches("\\d{1,3}")) {
            throw usage(Text.quote(portText) + " is not a port's number, or a label such as 17/2");
        }
        if (hosts.hosts(call).isPresent() && portText != null) {
            throw usage("A port does not go with --nodes or --job");
        }
        Map<String, Snapshot> taken = take(call, nodeText, this::read);
        taken.replaceAll((name, snapshot) -> withGaps(snapshot));
        Map<String, List<CableRow>> all = new LinkedHashMap<>();
        taken.forEach((name, snapshot) -> all.put(name, rows(snapshot)));
        Map<String, List<CableRow>> shown = worst == 0 ? all : worst(all, worst);
        // An end is one line, which halves the output. Writing them takes as long as reading them, so all cores help.
        BiFunction<Json, String, Json> json = (report, name) -> report.put(
                "ports",
                requireNonNull(shown.get(name)).parallelStream()
                        .map(row -> CableExports.json(
                                row, requireNonNull(taken.get(name)).fabric()))
                        .map(end -> taken.size() > 1 ? end.put("subnet", name) : end)
                        .map(Json::written)
                        .toList());
        print(
                taken,
                shown,
                json,
                CableExports::csv,
                portText != null
                        ? rows -> CableText.sideBySide(rows, call.out())
                        : rows -> CableText.table(rows, call.out()),
                call);
        return end(
                call,
                taken,
                name -> requireNonNull(all.get(name)).stream()
                        .filter(row -> row.lack() != null)
                        .map(row -> row.port().node()));
    }

    /** The worst of all subnets together. */
    private static Map<String, List<CableRow>> worst(Map<String, List<CableRow>> all, int count) {
        Map<String, List<CableRow>> worst = new LinkedHashMap<>();
        all.keySet().forEach(name -> worst.put(name, new ArrayList<>()));
        all.entrySet().stream()
                .flatMap(subnet -> subnet.getValue().stream().map(row -> Map.entry(subnet.getKey(), row)))
                .filter(each -> each.getValue().ber(BerKind.RAW).isPresent())
                .sorted(Map.Entry.comparingByValue(CableRow.WORST_FIRST))
                .limit(count)
                .forEach(each -> requireNonNull(worst.get(each.getKey())).add(each.getValue()));
        return worst;
    }

    private Snapshot read(Snapshot scanned, Supplier<RegisterReader> readers) {
        Fabric fabric = scanned.fabric();
        List<Port> ports = ports(scanned);
        RegisterReader reader = readers.get();
        Snapshot snapshot = scanned;
        if (portText != null) {
            // Only the switch may know its labels, so all its ports are read before one is chosen.
            snapshot = snapshot.withMeasurements(new CableReader(reader, ports).labels(fabric));
            ports = cable(snapshot, portText);
        }
        return snapshot.with(
                        Cables.class,
                        Cables.of(new CableReader(reader, ports).read(portText != null), reader.unsupported()))
                .withGaps(reader.gaps());
    }

    private List<Port> ports(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        Optional<OnPaths> paths = snapshot.get(OnPaths.class);
        List<Node> nodes = nodeText == null
                ? fabric.nodes()
                : portText == null ? NodeFinder.all(fabric, nodeText) : List.of(NodeFinder.one(fabric, nodeText));
        return nodes.stream()
                .sorted(BY_NAME)
                .flatMap(node -> Cables.sockets(node, fabric))
                .filter(port -> paths.isEmpty() || paths.get().ports.contains(port.id()))
                .toList();
    }

    private List<Port> cable(Snapshot snapshot, String text) {
        Node node = NodeFinder.one(snapshot.fabric(), Objects.requireNonNull(nodeText));
        int number = PortLabels.isLabel(text) ? PortLabels.of(snapshot).number(node, text) : Integer.parseInt(text);
        if (number < 1 || number > node.portCount()) {
            throw new InputException(
                    node + " has no port " + number + "; it has " + Text.count(node.portCount(), "port"));
        }
        Port port = node.port(number);
        if (port == null) {
            throw new InputException("no cable was seen in " + node + " port " + number);
        }
        return Stream.concat(Stream.of(port), Stream.ofNullable(port.peer())).toList();
    }

    private Snapshot withGaps(Snapshot snapshot) {
        Cables cables = snapshot.get(Cables.class).orElse(Cables.of(Map.of(), Set.of()));
        return withGapFor(
                shown(snapshot).stream()
                        .filter(port -> Cables.isSocket(port, snapshot.fabric())
                                && (port.hasLink() || port.node().isSwitch())
                                && cables.at(port).filter(CableEnd::isWhole).isEmpty())
                        .map(Port::node),
                cables.unsupported(),
                snapshot);
    }

    private List<Port> shown(Snapshot snapshot) {
        return portText == null ? ports(snapshot) : cable(snapshot, portText);
    }

    private List<CableRow> rows(Snapshot snapshot) {
        Cables cables = snapshot.get(Cables.class).orElse(Cables.of(Map.of(), Set.of()));
        PortLabels labels = PortLabels.of(snapshot);
        Set<Guid> unread = unread(snapshot);
        return shown(snapshot).stream()
                .map(port -> {
                    Optional<CableEnd> end = cables.at(port);
                    String label = end.map(CableEnd::label)
                            .filter(told -> !told.isEmpty())
                            .or(() -> labels.at(port.id()))
                            .orElse("");
                    return new CableRow(
                            port,
                            label,
                            end,
                            lack(end.filter(CableEnd::hasReadings).isPresent(), port.node(), unread));
                })
                .filter(row -> portText != null
                        || row.isUp()
                        || row.module().isPresent()
                        || row.get(DownReason.REGISTER)
                                .flatMap(DownReason::fault)
                                .isPresent())
                .toList();
    }
}
