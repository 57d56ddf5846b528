package com.example.ibscope;

import java.time.Duration;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command. Its base class brings --json and the options that pick a local port. */
@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("uptime")
@Command(description = "Say how long a device has been up.")
public final class UptimeCommand extends FabricCommand {
    @Parameters(paramLabel = "LID", description = "The device.")
    private String target = "";

    @Activate
    public UptimeCommand(@Reference MadService mad) {
        super(mad);
    }

    @Override
    public int run(Invocation call) {
        try (MadSession session = open(call)) {
            long seconds =
                    session.get(address(session, target), Uptime.LAYOUT, 0).get(Uptime.SECONDS);
            if (json()) {
                Json.report().put("seconds", seconds).print(call.out());
            } else {
                call.out().println("up " + Duration.ofSeconds(seconds).toHours() + " hours");
            }
            return CLEAN;
        }
    }
}
