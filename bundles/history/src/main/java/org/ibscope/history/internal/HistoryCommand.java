package org.ibscope.history.internal;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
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
    private final @Nullable Path path;

    @Parameters(index = "0", paramLabel = "NODE", description = "Its description, host name, GUID or last LID.")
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

    @Activate
    public HistoryCommand(BundleContext context) {
        path = HistoryPlace.of(context);
    }

    @Override
    public int run(Invocation call) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        Past past = HistoryQuery.read(path, node, port, TimeRange.parse(since, until, now));
        if (json) {
            past.json().print(call.out());
        } else {
            new PastText(past, now.getZone(), call.out()).print(all);
        }
        return past.exitStatus();
    }
}
