package org.ibscope.porttools.internal.host;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibsysstat")
@Command(description = "Ask a host that runs ibsysstat -S for its name or its processors, or be that server.")
public final class SysStatCommand extends HostCommand {
    private static final int PING = 0x10, HOST = 0x11, CPU = 0x12;

    @Parameters(index = "1", arity = "0..1", paramLabel = "OPERATION", description = "ping (the default), host or cpu.")
    private String operation = "ping";

    @Activate
    public SysStatCommand(@Reference MadService mad) {
        super(mad, "ibsysstat", 0x33);
    }

    @Override
    IntFunction<@Nullable String> texts() {
        return Map.of(PING, "", HOST, ThisHost.name(), CPU, ThisHost.processors())::get;
    }

    @Override
    void ask(Invocation call, MadSession session, HostService service, Address address) {
        int attribute = switch (operation) {
            case "ping" -> PING;
            case "host" -> HOST;
            case "cpu" -> CPU;
            default -> throw usage("the operation is ping, host or cpu, not " + Text.quote(operation));
        };
        Reply<HostService> reply = session.call(service.request(address, attribute));
        MadException failure = reply.failure();
        // Where no server runs, Linux itself answers that the attribute is unsupported.
        if (failure != null
                && (failure.kind() == MadException.Kind.NO_ANSWER || failure.status() == MadHeader.BAD_ATTRIBUTE)) {
            throw new IbException(failure.getMessage() + hint(), failure);
        }
        List<String> lines = service.lines(reply);
        if (json()) {
            Json.report()
                    .put("address", address)
                    .put("operation", operation)
                    .put("lines", lines.stream().filter(line -> !line.isEmpty()))
                    .print(call.out());
        } else {
            call.out().print((attribute == PING ? "sysstat ping succeeded" : String.join("\n", lines)) + "\n");
        }
    }
}
