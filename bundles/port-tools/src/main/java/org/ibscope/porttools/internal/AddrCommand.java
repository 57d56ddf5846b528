package org.ibscope.porttools.internal;

import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibaddr")
@Command(description = "Show a port's GID and its range of LIDs.")
public final class AddrCommand extends DiagCommand {
    @Option(
            names = {"-g", "--gid_show"},
            description = "Show the GID.")
    private boolean showGid;

    @Option(
            names = {"-l", "--lid_show"},
            description = "Show the LIDs, in hex.")
    private boolean hexLids;

    @Option(
            names = {"-L", "--Lid_show"},
            description = "Show the LIDs, in decimal.")
    private boolean decimalLids;

    @Parameters(index = "0", arity = "0..1", paramLabel = "ADDRESS", description = "The local port by default.")
    private @Nullable String target;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PORT", description = "Which of that node's ports.")
    private String portText = "0";

    @Activate
    public AddrCommand(@Reference MadService mad) {
        super(mad, "K");
    }

    @Override
    public int run(Invocation call) {

        try (MadSession session = open(call)) {
            Address address = target == null ? Address.of(Route.LOCAL) : addressOfPort(session, target, portText);
            int number = portOf(session, address, portText);
            Guid guid = new Guid(session.get(address, NodeInfo.LAYOUT, 0).get(NodeInfo.PORT_GUID));
            Data<PortInfo> port = session.get(
                    address,
                    PortInfo.LAYOUT,
                    target == null ? session.localPort().number() : number);
            Gid gid = new Gid(port.get(PortInfo.GID_PREFIX), guid);
            int first = port.getInt(PortInfo.LID);
            int last = first + (1 << port.getInt(PortInfo.LMC)) - 1;
            if (json()) {
                Json.report()
                        .put("gid", gid)
                        .put("portGuid", guid)
                        .put("firstLid", first)
                        .put("lastLid", last)
                        .print(call.out());
                return CLEAN;
            }
            if (showGid || !(hexLids || decimalLids)) {
                call.out().print("GID " + gid + " ");
            }
            if (decimalLids) {
                call.out().print("LID start " + first + " end " + last);
            } else if (hexLids || !showGid) {
                call.out().printf("LID start 0x%x end 0x%x", first, last);
            }
            call.out().print("\n");
            return CLEAN;
        }
    }
}
