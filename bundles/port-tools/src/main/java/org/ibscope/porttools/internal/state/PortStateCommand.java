package org.ibscope.porttools.internal.state;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibportstate")
@Command(
        description = {
            "Show or change a port's state, rate and addresses.",
            "One of: query (the default), enable, disable, on, off, reset, down, arm, active.",
            "Any of, each with a value: speed, espeed, fdr10, width, vls, mtu, lid, smlid, lmc, mkey, mkeylease, mkeyprot. espeed is a sum of 1 FDR, 2 EDR, 4 HDR, 8 NDR and 32 XDR. A new rate takes effect at the next reset."
        })
public final class PortStateCommand extends DiagCommand {
    @Option(
            names = "--yes",
            description = "Do not ask, even if this cuts off a switch or this host's own path to the port.")
    private boolean yes;

    @Parameters(
            index = "0",
            paramLabel = "ADDRESS",
            description = "A LID or a name, a route with -D, or a GUID with -G.")
    private String target = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port's number, or a label such as 17/2.")
    private String portText = "";

    @Parameters(index = "2..*", paramLabel = "OPERATION", description = "As in: width 2 reset")
    private List<String> operations = new ArrayList<>();

    private final Json report = Json.report();

    @Activate
    public PortStateCommand(@Reference MadService mad) {
        super(mad, "");
    }

    @Override
    public int run(Invocation call) {

        PortChange change = PortChange.parse(operations, text -> key(call, "New M_Key", text));
        try (MadSession session = open(call, options -> change.writes() ? options.withWrites() : options)) {
            Address address = addressOfPort(session, target, portText);
            int number = portOf(session, address, portText);
            Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
            boolean external = PortView.isSwitch(node) && number != 0;
            if (external && change.setsKeyFields()) {
                throw new InputException("A switch keeps its M_Key fields on port 0, not on port " + number);
            }
            print(
                    call,
                    (change.writes() ? "Initial " : "") + (PortView.isSwitch(node) ? "Switch" : "CA/RT")
                            + " PortInfo:\n");
            if (number > node.get(NodeInfo.NUM_PORTS)) {
                throw new InputException(address + " has no port " + number);
            }
            PortView port = PortView.read(session, address, node, number, vendorProbes(call));
            if (change.setsXdr() && !port.hasExtendedSpeeds2()) {
                // To such a port these bits are reserved, so it would take the Set and change nothing.
                throw new InputException(address + " port " + number + " has no XDR, so espeed must be 31 or less");
            }
            report.put("port", show(call, session, port)).put("peer", null).put("after", null);
            if (change.action() == PortChange.Action.ON
                    && port.info().get(PortInfo.PHYSICAL_STATE) != PortInfo.DISABLED) {
                print(call, "Port is already in enable state\n");
            } else if (change.writes()) {
                write(call, session, port, change);
            } else if (external && port.info().get(PortInfo.STATE) == PortInfo.ACTIVE) {
                comparePeer(call, session, port);
            }
        }
        if (json()) {
            report.print(call.out());
        }
        return CLEAN;
    }

    private void write(Invocation call, MadSession session, PortView port, PortChange change) {
        if (change.disables()) {
            print(call, "Disable may be irreversible\n");
        }
        CutOffFinder cutOffs = CutOffFinder.of(session, port, change);
        List<String> warnings = cutOffs.warnings();
        warnings.forEach(warning -> call.warn("warning: " + warning));
        if (!warnings.isEmpty() && !yes && !call.askYesNo("Go ahead?").orElse(true)) {
            throw new IbException("Nothing was changed");
        }
        Long fdr10 = change.fdr10();
        Json mellanox = null;
        if (fdr10 != null) {
            Data<MlnxExtPortInfo> after = PortWriter.fdr10(session, port, fdr10);
            print(call, "\nAfter MLNXExtendedPortInfo set:\n");
            mellanox = showMellanox(call, session, port, after);
        }
        PortView after = port.with(PortWriter.portInfo(session, port, change, cutOffs.isOnTheWay()));
        print(call, "\nAfter PortInfo set:\n");
        report.put("after", showPortInfo(call, session, after).put("mlnxExtPortInfo", mellanox));
    }

    private void comparePeer(Invocation call, MadSession session, PortView port) {
        Address address = PortView.beyond(port.address(), port.number());
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        print(call, "Peer PortInfo:\n");
        PortView peer = PortView.read(session, address, node, node.getInt(NodeInfo.LOCAL_PORT), vendorProbes(call));
        report.put("peer", show(call, session, peer));
        LinkRate active = port.link().active();
        port.bestWidth(peer)
                .filter(best -> best != active.width())
                .ifPresent(best -> call.warn(
                        "the link is " + active.widthText() + " wide, though both ends have " + best + " enabled"));
        port.bestSpeed(peer)
                .filter(best -> best != active.speed())
                .ifPresent(best -> call.warn(
                        "the link runs at " + active.speedText() + ", though both ends have " + best + " enabled"));
    }

    private Json show(Invocation call, MadSession session, PortView port) {
        Data<MlnxExtPortInfo> mellanox = port.link().mellanox();
        return showPortInfo(call, session, port)
                .put("mlnxExtPortInfo", mellanox == null ? null : showMellanox(call, session, port, mellanox));
    }

    private Json showPortInfo(Invocation call, MadSession session, PortView port) {
        print(call, heading("Port info", session, port) + port.info().dump(port.shown(), showKeys()));
        return Json.object()
                .put("address", port.address())
                .put("guid", new Guid(port.node().get(NodeInfo.GUID)))
                .put("port", port.physicalNumber())
                .put("portInfo", port.info().json(port.shown(), showKeys()));
    }

    private Json showMellanox(Invocation call, MadSession session, PortView port, Data<MlnxExtPortInfo> info) {
        print(call, heading("MLNX ext Port info", session, port) + info.dump(false));
        return info.json(false);
    }

    private static String heading(String title, MadSession session, PortView port) {
        return "# " + title + ": " + describe(session, port.address()) + " port " + port.number() + "\n";
    }

    private void print(Invocation call, String text) {
        if (!json()) {
            call.out().print(text);
        }
    }
}
