package org.ibscope.pma.internal.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmAgent;
import org.ibscope.util.IbException;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("perfquery")
@Command(description = "Read or reset a port's performance counters.")
public final class PerfQueryCommand extends DiagCommand {
    /** The optional groups. Of several that are given, the first here is read. */
    private record Choice(CounterGroup<?> group, List<String> names) {
        Choice(CounterGroup<?> group, String... names) {
            this(group, List.of(names));
        }
    }

    private static final List<Choice> CHOICES = List.of(
            new Choice(CounterGroup.XMIT_DATA_SL, "-X", "--xmtsl"),
            new Choice(CounterGroup.RCV_DATA_SL, "-S", "--rcvsl"),
            new Choice(CounterGroup.XMIT_DISCARD_DETAILS, "-D", "--xmtdisc"),
            new Choice(CounterGroup.RCV_ERROR_DETAILS, "-E", "--rcverr"),
            new Choice(CounterGroup.EXTENDED_SPEEDS, "-T", "--extended_speeds"),
            new Choice(CounterGroup.OP_RCV, "--oprcvcounters"),
            new Choice(CounterGroup.FLOW_CONTROL, "--flowctlcounters"),
            new Choice(CounterGroup.VL_OP_PACKETS, "--vloppackets"),
            new Choice(CounterGroup.VL_OP_DATA, "--vlopdata"),
            new Choice(CounterGroup.VL_FLOW_CONTROL_ERRORS, "--vlxmitflowctlerrors"),
            new Choice(CounterGroup.VL_XMIT_WAIT, "--vlxmitcounters"),
            new Choice(CounterGroup.SWITCH_VL_CONGESTION, "--swportvlcong"),
            new Choice(CounterGroup.RCV_CONGESTION, "--rcvcc"),
            new Choice(CounterGroup.SL_RCV_FECN, "--slrcvfecn"),
            new Choice(CounterGroup.SL_RCV_BECN, "--slrcvbecn"),
            new Choice(CounterGroup.XMIT_CONGESTION, "--xmitcc"),
            new Choice(CounterGroup.VL_XMIT_CONGESTION, "--vlxmittimecc"));

    private final Performance performance;
    private final Map<OptionSpec, CounterGroup<?>> groupOptions = new LinkedHashMap<>();

    @Option(
            names = {"-x", "--extended"},
            description = "The 64-bit counters.")
    private boolean extended;

    @Option(
            names = {"-c", "--smplctl"},
            description = "PortSamplesControl.")
    private boolean samplesControl;

    @Option(
            names = {"-a", "--all_ports"},
            description = "Sum all ports, or those given.")
    private boolean sum;

    @Option(
            names = {"-l", "--loop_ports"},
            description = "With -a, show each port in place of the sum.")
    private boolean loop;

    @Option(
            names = {"-r", "--reset_after_read"},
            description = "Reset after reading. This is a write.")
    private boolean resetAfter;

    @Option(
            names = {"-R", "--Reset_only"},
            description = "Only reset. This is a write.")
    private boolean resetOnly;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ADDRESS",
            description = "A LID or a name, or a GUID with -G; the local port by default.")
    private @Nullable String target;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORTS",
            description = "Such as 4, 1,4,8 or 1-10; 255 is all.")
    private @Nullable String portsText;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "MASK",
            description = "Which counters to reset; all by default, and with 0.")
    private String maskText = "0";

    @Activate
    public PerfQueryCommand(@Reference MadService mad, @Reference Performance performance) {
        super(mad, "DK");
        this.performance = performance;
    }

    @Override
    public void declare(CommandSpec spec) {
        for (Choice choice : CHOICES) {
            OptionSpec option = OptionSpec.builder(choice.names.toArray(String[]::new))
                    .type(boolean.class)
                    .description(choice.group.layout() + ".")
                    .build();
            spec.addOption(option);
            groupOptions.put(option, choice.group);
        }
        super.declare(spec);
    }

    @Override
    public int run(Invocation call) {

        CounterGroup<?> optional = groupOptions.entrySet().stream()
                .filter(entry -> Boolean.TRUE.equals(entry.getKey().getValue()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        long mask = CounterGroup.EXTENDED_SPEEDS.equals(optional) || Numbers.parse("mask", maskText) == -1
                ? Numbers.parse("mask", maskText)
                : Numbers.parse("mask", maskText, 0, 0xffffffffL);
        boolean onlyControl = samplesControl && optional == null;
        boolean resets = (resetAfter || resetOnly) && !onlyControl;
        try (MadSession session = open(call, options -> resets ? options.withWrites() : options)) {
            Address address = target != null
                    ? addressOfPort(session, target, Objects.toString(portsText, ""))
                    : local(session.localPort());
            List<Integer> given = portsText == null
                    ? List.of(sum ? PortCounters.ALL_PORTS : 0)
                    : PortList.parse(Stream.of(portsText.split(",", -1))
                            .map(item -> isPortLabel(item) ? Integer.toString(portOf(session, address, item)) : item)
                            .collect(Collectors.joining(",")));
            PmAgent agent = performance.agent(session, address);
            PerfQueryOutput readings = new PerfQueryOutput(agent, address, describe(session, address));
            List<Integer> ports = target == null ? List.of(session.localPort().number()) : given;
            if (onlyControl) {
                readings.addSamplesControl(ports.get(0));
                readings.print(call.out(), json());
                return CLEAN;
            }
            CounterGroup<?> group = optional != null ? optional : extended ? CounterGroup.EXTENDED : CounterGroup.BASIC;
            // The original takes only the first port for an optional group.
            ports = optional != null ? ports.subList(0, 1) : expand(session, address, agent, ports);
            if (group.equals(CounterGroup.EXTENDED) && !PmCapability.EXTENDED_TRAFFIC.in(agent.info())) {
                call.warn(address + " does not claim to have extended counters");
            }
            if (group.equals(CounterGroup.EXTENDED_SPEEDS)) {
                group = agent.extendedSpeeds(ports.get(0));
            }
            if (!resetOnly) {
                boolean summed = optional == null
                        && sum
                        && !loop
                        && (ports.size() > 1 || !ports.equals(target == null ? ports : given));
                try {
                    if (summed) {
                        readings.addSum(group, ports);
                    } else {
                        readings.addEach(group, ports);
                    }
                } catch (IbException e) {
                    // The ports before it are still worth having. Half a JSON report would pass for a whole one.
                    if (!json()) {
                        readings.print(call.out(), false);
                    }
                    throw e;
                }
            }
            readings.print(call.out(), json());
            if (resets) {
                agent.reset(group, ports, mask == 0 ? everything(agent, group) : mask);
            }
            return CLEAN;
        }
    }

    private static Address local(LocalPort port) {
        if (!port.lid().isUnicast()) {
            throw new IbException(port.name() + " has no LID. Is a subnet manager running?");
        }
        return Address.of(port.lid(), port.smServiceLevel());
    }

    /** Turns "all" into each port, where they are wanted one by one or the agent cannot sum them. */
    private List<Integer> expand(MadSession session, Address address, PmAgent agent, List<Integer> ports) {
        boolean agentSums = PmCapability.ALL_PORT_SELECT.in(agent.info());
        if (!agentSums && !sum) {
            return ports;
        }
        boolean all = ports.get(0) == PortCounters.ALL_PORTS;
        if (!(loop ? all || sum : all && !agentSums)) {
            return ports;
        }
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        boolean hasPort0 = node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()
                && session.get(address, SwitchInfo.LAYOUT, 0).get(SwitchInfo.ENHANCED_PORT0) != 0;
        return IntStream.rangeClosed(hasPort0 ? 0 : 1, Math.max(1, node.getInt(NodeInfo.NUM_PORTS)))
                .boxed()
                .toList();
    }

    private static <T> long everything(PmAgent agent, CounterGroup<T> group) {
        // The original sets the whole of CounterSelect by default, and agents echo it.
        return group.equals(CounterGroup.EXTENDED_SPEEDS) || group.equals(CounterGroup.RS_FEC)
                ? -1
                : 0xffff
                        | group.mask(
                                group.counters(-1).stream().filter(agent::keeps).toList());
    }
}
