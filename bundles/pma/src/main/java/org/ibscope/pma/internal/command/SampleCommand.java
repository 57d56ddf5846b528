package org.ibscope.pma.internal.command;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.pma.Change;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmAgent;
import org.ibscope.pma.Sample;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("sample")
@Command(
        description = {
            "Have a port count its traffic for an exact time.",
            "It programs the port's sampler, which is a write. No counter is reset."
        })
public final class SampleCommand extends FabricCommand {
    private final Performance performance;

    @Option(
            names = "--counters",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Any of PortXmitData, PortRcvData, PortXmitPkts, PortRcvPkts and PortXmitWait. By default as many of these as the port samples at once.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"--interval", "--duration"},
            paramLabel = "SECONDS",
            description = "How long to count; 0.1 by default.")
    private String seconds = "0.1";

    @Parameters(index = "0", paramLabel = "LID", description = "A LID or a name, or a port GUID with -G.")
    private String target = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port's number, or a label such as 17/2.")
    private String portText = "";

    @Activate
    public SampleCommand(@Reference MadService mad, @Reference Performance performance) {
        super(mad, "CPtyYzvG");
        this.performance = performance;
    }

    @Override
    public int run(Invocation call) {

        Duration duration = Numbers.parseSeconds("--interval", seconds);
        List<Counter> chosen =
                names.stream().map(SampleCommand::quantity).distinct().toList();
        Integer number =
                isPortLabel(portText) ? null : Numbers.parseInt("port", portText, 0, PortCounters.ALL_PORTS - 1);
        try (MadSession session = openAt(call, target, SessionOptions::withWrites)) {
            Address address = withServiceLevel(call, session, addressOfPort(session, target, portText));
            int port = number != null ? number : portOf(session, address, portText);
            PmAgent agent = performance.agent(session, address);
            List<Counter> counters = !chosen.isEmpty()
                    ? chosen
                    : PortSamplesControl.QUANTITIES.stream()
                            .limit(Math.max(1, PortSamplesControl.counterCount(agent.samplesControl(port))))
                            .toList();
            Sample sample = agent.sample(port, counters, duration);
            if (json()) {
                json(sample, address, port).print(call.out());
            } else {
                print(sample, address, port, call.out());
            }
            return CLEAN;
        }
    }

    private static Counter quantity(String name) {
        return PortSamplesControl.QUANTITIES.stream()
                .filter(counter -> counter.toString().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() -> new InputException(
                        "--counters " + Text.quote(name) + " is not one of " + PortSamplesControl.QUANTITIES));
    }

    private Address withServiceLevel(Invocation call, MadSession session, Address address) {
        try {
            return mad().resolver().resolve(session, requireNonNull(address.lid()));
        } catch (IbException e) {
            call.warn(e.getMessage() + "; using SL " + address.serviceLevel());
            return address;
        }
    }

    private static Json json(Sample sample, Address address, int port) {
        return Json.report()
                .put("lid", requireNonNull(address.lid()).value())
                .put("port", port)
                .put("seconds", sample.duration().toNanos() / 1e9)
                .put("counters", sample.counts().entrySet().stream().map(entry -> {
                    Change change = sample.change(entry.getKey());
                    return Json.object()
                            .put("name", entry.getKey())
                            .put("count", entry.getValue())
                            .put("bytes", entry.getKey().isData() ? entry.getValue() * Change.WORD_BYTES : null)
                            .put(
                                    "perSecond",
                                    change.perSecond().isPresent()
                                            ? change.perSecond().getAsDouble()
                                            : null)
                            .put("saturated", change.kind() == Change.Kind.SATURATED);
                }));
    }

    private static void print(Sample sample, Address address, int port, PrintWriter out) {
        out.format(
                Locale.ROOT,
                "%s port %d, over %.6f s\n",
                address,
                port,
                sample.duration().toNanos() / 1e9);
        sample.counts().forEach((counter, count) -> {
            OptionalDouble rate = sample.change(counter).perSecond();
            String meaning = rate.isEmpty()
                    ? "saturated: try a shorter --interval"
                    : counter.isData()
                            ? count * Change.WORD_BYTES + " bytes, " + Text.scaled(rate.getAsDouble(), "B/s")
                            : Text.scaled(rate.getAsDouble(), "/s");
            out.format(Locale.ROOT, "%-13s %10d  %s\n", counter, count, meaning);
        });
    }
}
