package org.ibscope.porttools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("smpquery")
@Command(
        description = {
            "Read one subnet management attribute of a node or a port.",
            "Operations, in any letter case: NodeInfo (NI), NodeDesc (ND), PortInfo (PI), PortInfoExtended (PIE), SwitchInfo (SI), PKeyTable (PKeys), SL2VLTable (SL2VL), VLArbitration (VLArb), GUIDInfo (GI), MlnxExtPortInfo (MEPI)."
        })
public final class SmpQueryCommand extends DiagCommand {
    private enum Operation {
        NI("NodeInfo"),
        ND("NodeDesc"),
        PI("PortInfo"),
        PIE("PortInfoExtended"),
        SI("SwitchInfo"),
        PKEYS("PKeyTable"),
        SL2VL("SL2VLTable"),
        VLARB("VLArbitration"),
        GI("GUIDInfo"),
        MEPI("MlnxExtPortInfo");

        private final String longName;

        Operation(String longName) {
            this.longName = longName;
        }

        static Operation named(String name) {
            return Arrays.stream(values())
                    .filter(each -> each.name().equalsIgnoreCase(name) || each.longName.equalsIgnoreCase(name))
                    .findAny()
                    .orElseThrow(() -> new InputException(
                            "There is no operation " + Text.quote(name) + "; smpquery --help lists them"));
        }
    }

    @Option(
            names = {"-c", "--combined"},
            description = "The address is a LID and then a directed route from it, as two arguments.")
    private boolean combined;

    @Option(
            names = {"-x", "--extended"},
            description = "Tell the port that extended speeds are understood.")
    private boolean extendedSpeeds;

    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Take the names of nodes from this file.")
    private @Nullable String nameMap;

    @Parameters(index = "0", paramLabel = "OPERATION", description = "What to read.")
    private String operationName = "";

    @Parameters(
            index = "1",
            paramLabel = "ADDRESS",
            description = "A LID or a name, a route with -D, or a GUID with -G.")
    private String target = "";

    @Parameters(
            index = "2..*",
            paramLabel = "PORT",
            description = "The port, where the attribute has one; 0 by default.")
    private List<String> rest = new ArrayList<>();

    @Activate
    public SmpQueryCommand(@Reference MadService mad) {
        super(mad, "");
    }

    @Override
    public int run(Invocation call) {
        Operation operation = Operation.named(operationName);
        if (combined && rest.isEmpty()) {
            throw usage("-c needs a LID and a route, as in: smpquery -c nodeinfo 6 0,12");
        }
        int portAt = combined ? 1 : 0;
        String portText = rest.size() > portAt ? rest.get(portAt) : "0";
        NodeNames names = names(call, nameMap);
        try (MadSession session = open(call)) {
            Address address = combined
                    ? Address.of(lidOf(session, target), Route.parse(rest.get(0)))
                    : addressOfPort(session, target, portText);
            int port = portOf(session, address, portText);
            QueryResult answer = ask(operation, session, address, port, names);
            if (json()) {
                Json.report()
                        .put("attribute", operation.longName)
                        .put("address", address)
                        .put("port", port)
                        .put("fields", answer.json())
                        .print(call.out());
            } else {
                call.out().print(answer.text());
            }
            return CLEAN;
        }
    }

    private QueryResult ask(Operation operation, MadSession session, Address address, int port, NodeNames names) {
        String node = describe(session, address);
        String ofPort = node + " port " + port;
        PortTables tables = new PortTables(session, address, node);
        return switch (operation) {
            case NI -> fields("Node info: " + node, session.get(address, NodeInfo.LAYOUT, 0));
            case SI -> fields("Switch info: " + node, session.get(address, SwitchInfo.LAYOUT, 0));
            case PI ->
                fields(
                        "Port info: " + ofPort,
                        session.get(
                                address,
                                PortInfo.LAYOUT,
                                port | (extendedSpeeds ? PortInfo.KNOWS_EXTENDED_SPEEDS : 0)));
            case PIE -> fields("Port info Extended: " + ofPort, extended(session, address, port));
            case MEPI -> fields("MLNX ext Port info: " + ofPort, session.get(address, MlnxExtPortInfo.LAYOUT, port));
            case ND -> description(session, address, names);
            case PKEYS -> tables.pKeys(port);
            case SL2VL -> tables.slToVl(port);
            case VLARB -> tables.arbitration(port);
            case GI -> tables.guids();
        };
    }

    private QueryResult fields(String heading, Data<?> data) {
        return new QueryResult("# " + heading + "\n" + data.dump(showKeys()), data.json(showKeys()));
    }

    private static Data<PortInfoExtended> extended(MadSession session, Address address, int port) {
        int owner = PortTables.isSwitch(session.get(address, NodeInfo.LAYOUT, 0)) ? 0 : port;
        if (!PortInfo.hasCapability2(session.get(address, PortInfo.LAYOUT, owner), PortInfo.HAS_PORT_INFO_EXTENDED)) {
            throw new IbException(address + " does not support PortInfoExtended");
        }
        return session.get(address, PortInfoExtended.LAYOUT, port);
    }

    private static QueryResult description(MadSession session, Address address, NodeNames names) {
        Guid guid = new Guid(session.get(address, NodeInfo.LAYOUT, 0).get(NodeInfo.GUID));
        String description = session.get(address, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT);
        String name = names.asciiName(guid, description);
        return new QueryResult(
                "Node Description:" + ".".repeat(Math.max(1, 32 - name.getBytes(UTF_8).length)) + name + "\n",
                Json.object().put(NodeDescription.TEXT.name(), names.name(guid, description)));
    }
}
