package org.ibscope.routing.internal.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibroute")
@Command(description = "Show one switch's forwarding table.")
public final class RouteCommand extends DiagCommand {
    @Mixin
    private final TableOptions options = new TableOptions();

    @Parameters(index = "0", paramLabel = "SWITCH", description = "Its LID, or with -D its route, or with -G its GUID.")
    private String target = "";

    @Parameters(index = "1..2", arity = "0..2", paramLabel = "LID", description = "The first and the last LID to show.")
    private List<String> bounds = new ArrayList<>();

    @Activate
    public RouteCommand(@Reference MadService mad) {
        super(mad, "K");
    }

    @Override
    public int run(Invocation call) {

        NodeNames names = names(call, options.nameMap);
        try (MadSession session = open(call);
                Batch batch = session.batch()) {
            options.range(bounds, name -> lidOf(session, name), call);
            Address address = address(session, target);
            Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
            if (node.get(NodeInfo.NODE_TYPE) != NodeType.SWITCH.code()) {
                throw new InputException(address + " is not a switch, so it has no forwarding table");
            }
            Guid guid = new Guid(node.get(NodeInfo.GUID));
            String name = names.asciiName(
                    guid, session.get(address, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT));
            Listing listing = options.read(
                    new TableReader(batch, call::progress),
                    new Listing.Switch(
                            guid, name, node.getInt(NodeInfo.NUM_PORTS), address, describe(session, address)),
                    session.get(address, SwitchInfo.LAYOUT, 0),
                    call::warn);
            batch.drain();
            Map<Integer, LidEndpoint> owners = new HashMap<>();
            if (!options.brief && !options.multicast) {
                listing.lids()
                        .filter(lid -> lid > 0 && listing.isValid(lid))
                        .forEach(lid -> identify(batch, lid, names, owners));
                batch.drain();
            }
            if (json()) {
                Json.report().put("tables", List.of(listing.json(owners::get))).print(call.out());
            } else {
                listing.print(call.out(), owners::get, "unknown node and type");
            }
        }
        return CLEAN;
    }

    /** One question after another, so that a LID which is dead costs one timeout. */
    private static void identify(Batch batch, int lid, NodeNames names, Map<Integer, LidEndpoint> owners) {
        Address address = Address.of(new Lid(lid));
        ask(
                batch,
                address,
                NodeInfo.LAYOUT,
                node -> ask(
                        batch,
                        address,
                        NodeDescription.LAYOUT,
                        description -> ask(
                                batch,
                                address,
                                PortInfo.LAYOUT,
                                port -> owners.put(lid, LidEndpoint.of(node, description, port, names)))));
    }

    private static <T> void ask(Batch batch, Address address, Layout<T> layout, Consumer<Data<T>> then) {
        batch.submit(Request.get(address, layout, 0).tries(2), reply -> {
            if (reply.ok()) {
                then.accept(reply.data());
            }
        });
    }
}
