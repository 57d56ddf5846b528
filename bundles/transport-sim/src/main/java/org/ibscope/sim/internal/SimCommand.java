package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.util.InputException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE)
@CommandName("sim")
@Command(
        description = {
            "Plant a fault in the simulated fabric. Use it in ibscope shell, where the fault lasts until the shell ends.",
            "The lines of a --faults file have the same form.",
            "",
            "  dead NODE, alive NODE            it answers and forwards nothing, but its links stay up",
            "  loss NODE PERCENT                it drops that share of what reaches it",
            "  delay NODE MS                    it holds each request that long",
            "  busy NODE COUNT                  it answers 'busy' that many times",
            "  redirect NODE once|forever|off   its performance agent redirects",
            "  mkey NODE [PORT] KEY             it ignores SMPs that lack this M_Key",
            "  vskey NODE [PORT] KEY            it ignores MADs of class 0x0a that lack this vendor key",
            "  pkey NODE full|limited [INDEX]   its default P_Key, and where its table has it",
            "  partition HOSTS KEY full|limited|none",
            "                                   their place in another partition; with SWITCH PORT, only that port's",
            "  pull NODE PORT, plug NODE PORT   take a cable out, or put it back",
            "  flap NODE PORT [TIMES]           the link goes down and comes back at once",
            "  reboot NODE                      its links bounce; its ports are enabled and count from 0",
            "  rate NODE PORT 1xSDR             the link runs at this rate, whatever is enabled",
            "  counter NODE PORT NAME=VALUE     set a counter; with +RATE/s it keeps growing",
            "  join NODE PORT MLID              add the port to a multicast group",
            "  refuse NODE ATTRIBUTE            it refuses to set PortInfo, or a vendor's attribute, by its id",
            "  attach NODE PORT                 move the simulated host",
            "  sm on|off                        without a subnet manager there are no LIDs",
            "  lmc N                            give each host port 2^N LIDs"
        })
public final class SimCommand implements IbCommand {
    private final SimTransport simulator;

    @Parameters(arity = "1..*", paramLabel = "WORD", description = "The fault.")
    private List<String> words = new ArrayList<>();

    @Activate
    public SimCommand(@Reference SimTransport simulator) {
        this.simulator = simulator;
    }

    @Override
    public void declare(CommandSpec spec) {
        List<String> lines = new ArrayList<>(List.of(spec.usageMessage().description()));
        for (FaultVerb verb : simulator.agentVerbs()) {
            // picocli takes a description for a format string.
            String form = verb.name() + " " + verb.arguments();
            lines.add("  %-32s %s"
                    .formatted(form.length() > 32 ? form + "\n" + " ".repeat(34) : form, verb.help())
                    .replace("%", "%%"));
        }
        lines.addAll(List.of(
                "",
                "NODE is a GUID, a description, or a host's name. Without a PORT it may be 'switches' or 'all'.",
                ""));
        spec.usageMessage().description(lines.toArray(String[]::new));
    }

    @Override
    public int run(Invocation call) {
        if (!call.setting("transport").orElse("").equals(simulator.name())) {
            throw new InputException("there is no simulated fabric: start with --demo or --sim FILE");
        }
        simulator.plant(words);
        return CLEAN;
    }
}
