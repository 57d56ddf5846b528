package org.ibscope.routing.internal.command;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibfindnodesusing")
@Command(
        description = "List the hosts that are routed through one cable, in each direction.",
        exitCodeOnUsageHelp = IbCommand.BAD_INPUT)
public final class NodesUsingCommand extends FabricCommand {
    private final Snapshots snapshots;

    @Option(names = "-R", description = "Accepted for scripts: the fabric is always scanned again.")
    @SuppressWarnings("UnusedVariable")
    private boolean rescan;

    @Parameters(
            index = "0",
            paramLabel = "SWITCH",
            description = "Its GUID, its description, or a part that only it has.")
    private String target = "";

    @Parameters(index = "1", paramLabel = "PORT")
    private String number = "";

    @Activate
    public NodesUsingCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        NodeNames names = names(call, null);
        try (MadSession session = open(call)) {
            Fabric fabric = snapshots.fabric(Source.live(session, call).withNames(names));
            fabric.describeGaps().forEach(call::warn);
            Node node = find(fabric);
            Port near = node.port(
                    PortLabels.isLabel(number)
                            ? PortLabels.of(fabric).number(node, number)
                            : Numbers.parseInt("port", number, 1, node.portCount()));
            Port far = near == null ? null : near.peer();
            if (near == null || far == null) {
                throw new InputException(node + " port " + number + " has no cable");
            }
            List<Node> outward = routedThrough(near, fabric, session);
            List<Node> inward = routedThrough(far, fabric, session);
            if (json()) {
                Function<Node, Json> host =
                        each -> Json.object().put("guid", each.guid()).put("description", each.description());
                Json.report()
                        .put("complete", fabric.complete())
                        .put("port", fabric.json(near.id()))
                        .put("peer", fabric.json(far.id()))
                        .put("outward", outward.stream().map(host))
                        .put("inward", inward.stream().map(host))
                        .print(call.out());
            } else {
                call.out()
                        .print(cable(near, "==>>", far) + list(outward) + "\n\n" + cable(near, "<<==", far)
                                + list(inward) + "\n");
            }
        }
        return CLEAN;
    }

    @Override
    public int failureStatus(IbException failure) {
        return 1;
    }

    private Node find(Fabric fabric) {
        String digits = target.toLowerCase(Locale.ROOT).replaceFirst("^(0x)?0*", "");
        List<Node> found = Stream.<Predicate<Node>>of(
                        node -> Long.toHexString(node.guid().value()).equals(digits),
                        node -> node.name().equals(target) || node.shortName().equals(target),
                        node -> node.name().contains(target))
                .map(test -> fabric.nodes(NodeType.SWITCH).stream().filter(test).toList())
                .filter(nodes -> !nodes.isEmpty())
                .findFirst()
                .orElseThrow(
                        () -> new InputException("found no switch " + Text.quote(target) + "; ibswitches lists them"));
        if (found.size() > 1) {
            throw new InputException(Text.quote(target) + " could be " + Text.some(found) + "; give a GUID");
        }
        return found.get(0);
    }

    /** The adapters whose first LID leaves by a port. */
    private static List<Node> routedThrough(Port exit, Fabric fabric, MadSession session) {
        Route route = DirectedRoutes.of(fabric).to(exit);
        if (!exit.node().isSwitch() || route == null) {
            return List.of();
        }
        try (Batch batch = session.batch()) {
            UnicastTable table = new TableReader(batch, status -> {})
                    .unicast(
                            Address.of(route),
                            0,
                            TableReader.top(session.get(Address.of(route), SwitchInfo.LAYOUT, 0)),
                            cause -> {
                                throw new IbException(cause);
                            });
            batch.drain();
            return fabric.nodes(NodeType.CA).stream()
                    .flatMap(node -> node.ports().stream())
                    .filter(port ->
                            port.lid().isUnicast() && table.port(port.lid().value()) == exit.number())
                    .map(Port::node)
                    .toList();
        }
    }

    private static String cable(Port near, String arrow, Port far) {
        Data<SwitchInfo> info = near.node().switchInfo();
        return "%s %s (\"%s\" %s)  %s  %s %s (%s)\n"
                .formatted(
                        near.node().guid(),
                        near.number(),
                        near.node().description(),
                        info != null && info.get(SwitchInfo.ENHANCED_PORT0) != 0 ? "enhanced" : "base",
                        arrow,
                        far.node().guid(),
                        far.number(),
                        far.node().description());
    }

    /** Names that differ only in a last number which counts up become a range: " node1-3 node5". */
    private static String list(List<Node> nodes) {
        record Name(String stem, String digits, BigInteger number) {}
        Pattern parts = Pattern.compile("(.*?)(\\d*)");
        List<Name> names = nodes.stream()
                .map(node -> parts.matcher(node.description()))
                .filter(Matcher::matches)
                .map(name -> new Name(name.group(1), name.group(2), new BigInteger("0" + name.group(2))))
                .sorted(Comparator.comparing(Name::stem).thenComparing(Name::number))
                .toList();
        StringBuilder text = new StringBuilder();
        for (int first = 0, last = 0; first < names.size(); first = ++last) {
            while (last + 1 < names.size()
                    && names.get(last + 1).stem.equals(names.get(first).stem)
                    && !names.get(first).digits.isEmpty()
                    && names.get(last + 1).number.equals(names.get(last).number.add(BigInteger.ONE))) {
                last++;
            }
            text.append(' ')
                    .append(names.get(first).stem)
                    .append(names.get(first).digits)
                    .append(last > first ? "-" + names.get(last).digits : "");
        }
        return text.toString();
    }
}
