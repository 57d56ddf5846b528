package org.ibscope.porttools.internal.cc;

import java.util.function.BiFunction;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What ibccquery and ibccconfig share: the key, the operation and the address. */
abstract class CongestionCommand extends DiagCommand {
    @Option(
            names = {"-c", "--cckey"},
            paramLabel = "KEY",
            description = "The CC_Key to send. Give - to be asked for it.")
    private String key = "0";

    @Parameters(index = "0", paramLabel = "OPERATION", description = "In any letter case.")
    private String operation = "";

    @Parameters(index = "1", paramLabel = "ADDRESS", description = "A LID or a name, or a GUID with -G.")
    private String target = "";

    CongestionCommand(MadService mad) {
        super(mad, "D");
    }

    final Attribute attribute() {
        return Attribute.named(operation);
    }

    /** Does the work in a session, and prints what it returns if JSON was asked for. */
    final int inSession(Invocation call, boolean writes, BiFunction<MadSession, Address, Json> work) {
        long value = key(call, "CC_Key", key);
        try (MadSession session = open(call, options -> (writes ? options.withWrites() : options).withCcKey(value))) {
            Address address = address(session, target);
            Json fields = work.apply(session, address);
            if (json()) {
                Json.report()
                        .put("attribute", attribute().longName)
                        .put("address", address)
                        .put("fields", fields)
                        .print(call.out());
            }
        }
        return CLEAN;
    }

    /** How many ports a switch has. It must have {@code port}. */
    static int switchPorts(MadSession session, Address address, int port) {
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        if (node.get(NodeInfo.NODE_TYPE) != NodeType.SWITCH.code()) {
            throw new InputException(address + " is not a switch");
        }
        if (port > node.get(NodeInfo.NUM_PORTS)) {
            throw new InputException(address + " has no port " + port);
        }
        return node.getInt(NodeInfo.NUM_PORTS);
    }
}
