package org.ibscope.history.internal;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("history")
@Command(
        description = {
            "Show what ibscope serve has seen at a node or a port: errors, link changes, findings and plots.",
            "The service need not be running. Exits 3 if it has nothing to show, and part of that time was not recorded."
        })
public final class HistoryCommand implements IbCommand {
    private final HistoryService histories;

    @Parameters(
            index = "0",
            paramLabel = "NODE",
            description = "A switch, a host, an adapter such as gpu014:mlx5_5, a GUID, a GID or a last LID.")
    private String node = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORT",
            description = "A port's number, or a label such as 17/2.")
    private @Nullable String port;

    @Option(names = "--since", paramLabel = "TIME", description = TimeRange.SINCE_HELP)
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = TimeRange.UNTIL_HELP)
    private @Nullable String until;

    @Option(names = "--all", description = "List all that happened, and not only the last 40 lines.")
    private boolean all;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(
            names = {"-C", "--Ca"},
            paramLabel = "NAME",
            description = "Look only in the subnet that this local adapter last reached.")
    private @Nullable String device;

    @Option(
            names = {"-P", "--Port"},
            paramLabel = "PORT",
            description = "The same for a local port's number.")
    private @Nullable String localPort;

    @Option(names = "--subnet", paramLabel = "NAME", description = "Look only in this subnet.")
    private @Nullable String subnet;

    @Activate
    public HistoryCommand(@Reference HistoryService histories) {
        this.histories = histories;
    }

    @Override
    public int run(Invocation call) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        TimeRange range = TimeRange.parse(since, until, now);
        Pasts past = Pasts.read(histories.find(node, port == null, device, localPort, subnet, call::warn), port, range);
        if (json) {
            past.json().print(call.out());
        } else {
            past.print(now.getZone(), call.out(), all);
        }
        return past.exitStatus();
    }
}
