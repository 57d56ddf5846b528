package org.ibscope.porttools.internal;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibstatus")
@Command(
        description = "Show the address, state and rate of this host's ports.",
        exitCodeOnUsageHelp = 255,
        exitCodeOnInvalidInput = 255)
public final class StatusCommand extends DiagCommand {
    /** As the kernel names them. */
    private static final Format STATES =
            Format.names("UNKNOWN", "NOP", "DOWN", "INIT", "ARMED", "ACTIVE", "ACTIVE_DEFER");

    private static final int PHY_TEST = 7;

    @Parameters(paramLabel = "DEVICE[:PORT]", description = "Only these.")
    private List<String> names = new ArrayList<>();

    @Activate
    public StatusCommand(@Reference MadService mad) {
        super(mad, "CDeGKLPsY");
    }

    @Override
    public int run(Invocation call) {
        HostDevices devices = HostDevices.read(mad());
        List<LocalPort> all = devices.readable().stream()
                .flatMap(device -> device.ports().stream())
                .toList();
        if (devices.isEmpty()) {
            throw new IbException(
                    "This host has no InfiniBand device. To try ibscope without a fabric, run: ibscope --demo ibstatus");
        }
        List<String> unreadable = devices.unreadable().stream()
                .filter(device -> names.isEmpty()
                        || names.stream().anyMatch(name -> deviceOf(name).equals(device)))
                .toList();
        HostDevices.warn(call, unreadable);
        List<LocalPort> ports = names.isEmpty()
                ? all
                : names.stream()
                        .filter(name -> !unreadable.contains(deviceOf(name)))
                        .flatMap(name -> named(all, name).stream())
                        .toList();
        if (json()) {
            Json.report()
                    .put("ports", ports.stream().map(port -> toJson(port, rate(call, port))))
                    .put("unreadable", unreadable.stream())
                    .print(call.out());
        } else {
            ports.forEach(port -> call.out().print(text(port, rate(call, port))));
        }
        return unreadable.isEmpty() ? CLEAN : FAILED;
    }

    private static String deviceOf(String name) {
        return name.split(":", 2)[0];
    }

    private static List<LocalPort> named(List<LocalPort> all, String name) {
        String[] parts = name.split(":", 2);
        int number = parts.length == 1 || parts[1].isEmpty() ? -1 : Numbers.parseInt("port", parts[1], 0, 255);
        List<LocalPort> found = all.stream()
                .filter(port -> port.device().equals(parts[0]) && (number < 0 || port.number() == number))
                .toList();
        if (found.isEmpty()) {
            throw new InputException("There is no " + Text.quote(name) + "; this host has "
                    + all.stream()
                            .map(port -> port.device() + ":" + port.number())
                            .collect(Collectors.joining(", ")));
        }
        return found;
    }

    /** The port is asked only where the driver does not tell, since that takes a privilege. */
    private @Nullable LinkRate rate(Invocation call, LocalPort port) {
        if (port.rate() != null || !port.isInfiniBand()) {
            return port.rate();
        }
        try (MadSession session =
                open(call, options -> options.withDevice(port.device()).withPort(port.number()))) {
            Data<PortInfo> info = session.get(Address.of(Route.LOCAL), PortInfo.LAYOUT, port.number());
            return new LinkSettings(info, info, null).active();
        } catch (IbException e) {
            call.warn("the width and speed of " + port.name() + " are not known: " + e.getMessage());
            return null;
        }
    }

    private static String text(LocalPort port, @Nullable LinkRate rate) {
        return "Infiniband device '" + port.device() + "' port " + port.number() + " status:\n"
                + "\tdefault gid:\t "
                + HexFormat.of().formatHex(port.gid().bytes()).replaceAll("(.{4})(?!$)", "$1:") + "\n"
                + "\tbase lid:\t 0x" + Integer.toHexString(port.lid().value()) + "\n"
                + "\tsm lid:\t\t 0x" + Integer.toHexString(port.smLid().value()) + "\n"
                + "\tstate:\t\t " + port.state() + ": " + STATES.text(port.state(), 4) + "\n"
                + "\tphys state:\t " + port.physicalState() + ": " + physicalState(port) + "\n"
                + "\trate:\t\t " + (port.gbps() == 2 ? "2.5" : port.gbps()) + " Gb/sec"
                + (rate == null ? "" : " (" + rate.widthText().replace('x', 'X') + " " + rate.speedText() + ")") + "\n"
                + "\tlink_layer:\t " + port.linkLayer() + "\n\n";
    }

    private static String physicalState(LocalPort port) {
        int state = port.physicalState();
        return state == PHY_TEST
                ? "Phy Test"
                : state < 1 || state > PHY_TEST ? "<unknown>" : PortInfo.PHYSICAL_STATE.text(state);
    }

    private static Json toJson(LocalPort port, @Nullable LinkRate rate) {
        return Json.object()
                .put("device", port.device())
                .put("port", port.number())
                .put("gid", port.gid())
                .put("lid", port.lid().value())
                .put("smLid", port.smLid().value())
                .put("state", STATES.text(port.state(), 4))
                .put("physicalState", physicalState(port))
                .put("gbps", port.gbps() == 2 ? 2.5 : port.gbps())
                .put("width", rate == null ? null : rate.widthText())
                .put("speed", rate == null ? null : rate.speedText())
                .put("linkLayer", port.linkLayer());
    }
}
