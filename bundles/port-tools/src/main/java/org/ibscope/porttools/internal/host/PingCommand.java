package org.ibscope.porttools.internal.host;

import java.util.function.IntFunction;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibping")
@Command(description = "Ping a host that runs ibping -S, or be that server.")
public final class PingCommand extends HostCommand {
    @Option(
            names = {"-c", "--count"},
            paramLabel = "N",
            description = "Stop after N pings, not at Ctrl-C.")
    private @Nullable String countText;

    @Option(
            names = {"-f", "--flood"},
            description = "Send each ping as soon as the last has ended, and print only the statistics.")
    private boolean flood;

    private final PingStatistics statistics = new PingStatistics();
    private @Nullable MadException lastFailure;

    @Activate
    public PingCommand(@Reference MadService mad) {
        super(mad, "ibping", 0x32);
    }

    @Override
    IntFunction<@Nullable String> texts() {
        String host = ThisHost.name();
        return attribute -> host;
    }

    @Override
    void ask(Invocation call, MadSession session, HostService service, Address address) {
        long count = countText == null ? Long.MAX_VALUE : Numbers.parse("count", countText, 0, Long.MAX_VALUE);
        String where = describe(session, address);
        long start = micros();
        try {
            for (long i = 0; i < count; i++) {
                if (i > 0 && !flood) {
                    Thread.sleep(1000);
                }
                ping(call, session, service, address, where);
            }
        } catch (InterruptedException e) {
            // Ctrl-C is the usual way to end, and the statistics follow.
        } catch (MadException e) {
            if (!Thread.interrupted()) {
                throw e;
            }
        }
        if (json()) {
            statistics.json(address, micros() - start).print(call.out());
        } else {
            call.out().print(statistics.text(where, micros() - start));
        }
        if (lastFailure != null && statistics.isSilent()) {
            call.warn(lastFailure.getMessage() + hint());
        }
    }

    private void ping(Invocation call, MadSession session, HostService service, Address address, String where) {
        Request<HostService> request = service.request(address, 0);
        statistics.sent();
        long start = micros();
        Reply<HostService> reply = session.call(request);
        long time = micros() - start;
        if (!reply.ok()) {
            statistics.lost();
            lastFailure = reply.failure();
            return;
        }
        String host = String.join(" ", service.lines(reply));
        statistics.answered(host, time);
        if (!flood && !json()) {
            call.out().print("Pong from " + host + " (" + where + "): time " + PingStatistics.millis(time) + " ms\n");
            call.out().flush();
        }
    }

    private static long micros() {
        return System.nanoTime() / 1000;
    }
}
