package org.ibscope.porttools.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadService;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibstat")
@Command(description = "Show this host's devices and ports.")
public final class StatCommand extends DiagCommand {
    private static final Format STATES = Format.names("???", "", "Down", "Initializing", "Armed", "Active");

    @Option(
            names = {"-l", "--list_of_cas"},
            description = "List the devices' names.")
    private boolean namesOnly;

    @Option(
            names = {"-s", "--short"},
            description = "Leave out the ports.")
    private boolean brief;

    @Option(
            names = {"-p", "--port_list"},
            description = "List the ports' GUIDs.")
    private boolean guidsOnly;

    @Parameters(index = "0", arity = "0..1", paramLabel = "DEVICE", description = "Only this device.")
    private @Nullable String deviceName;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PORT", description = "Only this port of it.")
    private @Nullable String portText;

    @Activate
    public StatCommand(@Reference MadService mad) {
        super(mad, "CDeGKLPsty");
    }

    @Override
    public int run(Invocation call) {
        int number = portText == null ? -1 : Numbers.parseInt("port", portText, 0, 255);
        HostDevices all = HostDevices.read(mad());
        List<String> unreadable = all.unreadable().stream()
                .filter(name -> deviceName == null || name.equals(deviceName))
                .toList();
        HostDevices.warn(call, unreadable);
        int status = unreadable.isEmpty() ? CLEAN : FAILED;
        List<LocalDevice> devices = all.readable().stream()
                .filter(device -> deviceName == null || device.name().equals(deviceName))
                .toList();
        if (all.isEmpty()) {
            call.warn(
                    "This host has no InfiniBand device. To try ibscope without a fabric, run: ibscope --demo ibstat");
        }
        if (deviceName != null && devices.isEmpty() && unreadable.isEmpty()) {
            throw new InputException("There is no device " + Text.quote(deviceName));
        }
        Function<LocalDevice, List<LocalPort>> portsOf = device -> device.ports().stream()
                .filter(port -> number < 0 || port.number() == number)
                .toList();
        if (json()) {
            Json.report()
                    .put("devices", devices.stream().map(device -> toJson(device, portsOf.apply(device))))
                    .put("unreadable", unreadable.stream())
                    .print(call.out());
            return status;
        }
        for (LocalDevice device : devices) {
            if (guidsOnly) {
                device.ports().stream()
                        .map(port -> port.gid().guid())
                        .filter(guid -> guid.value() != 0)
                        .forEach(guid -> call.out().print(guid + "\n"));
            } else if (namesOnly) {
                call.out().print(device.name() + "\n");
            } else if (number < 0 || brief) {
                call.out().print(text(device));
            } else if (portsOf.apply(device).isEmpty()) {
                throw new InputException(device.name() + " has no port " + number);
            } else {
                call.out()
                        .print(kind(device) + ": '" + device.name() + "'\n"
                                + text(portsOf.apply(device).get(0), "", ""));
            }
        }
        return status;
    }

    private static String kind(LocalDevice device) {
        return switch (device.type()) {
            case CA -> "CA";
            case SWITCH -> "Switch";
            case ROUTER -> "Router";
        };
    }

    private String text(LocalDevice device) {
        int highest = device.ports().stream().mapToInt(LocalPort::number).max().orElse(0);
        return kind(device) + " '" + device.name() + "'\n"
                + lines(
                        "\t",
                        kind(device) + " type: " + device.model(),
                        "Number of ports: " + highest,
                        "Firmware version: " + device.firmware(),
                        "Hardware version: " + device.hardware(),
                        "Node GUID: " + device.guid(),
                        "System image GUID: " + device.systemGuid())
                + (brief
                        ? ""
                        : device.ports().stream()
                                .map(port -> text(port, "\t", "\t\t"))
                                .collect(Collectors.joining()));
    }

    private static String text(LocalPort port, String headingIndent, String indent) {
        return headingIndent + "Port " + port.number() + ":\n"
                + lines(
                        indent,
                        "State: " + STATES.text(port.state(), 4),
                        "Physical state: " + physicalState(port),
                        "Rate: " + rate(port),
                        "Base lid: " + port.lid(),
                        "LMC: " + port.lmc(),
                        "SM lid: " + port.smLid(),
                        "Capability mask: " + Format.HEX.text(port.capabilityMask(), 32),
                        "Port GUID: " + port.gid().guid(),
                        "Link layer: " + port.linkLayer());
    }

    private static String lines(String indent, String... lines) {
        return Arrays.stream(lines).map(line -> indent + line + "\n").collect(Collectors.joining());
    }

    private static String physicalState(LocalPort port) {
        return port.physicalState() == 0
                ? "No state change"
                : port.physicalState() > 7 ? "???" : PortInfo.PHYSICAL_STATE.text(port.physicalState());
    }

    private static String rate(LocalPort port) {
        return port.gbps() == 2 ? "2.5" : port.gbps() + (port.fdr10() ? " (FDR10)" : "");
    }

    private static Json toJson(LocalDevice device, List<LocalPort> ports) {
        return Json.object()
                .put("name", device.name())
                .put("type", device.type())
                .put("model", device.model())
                .put("firmware", device.firmware())
                .put("hardware", device.hardware())
                .put("guid", device.guid())
                .put("systemGuid", device.systemGuid())
                .put(
                        "ports",
                        ports.stream()
                                .map(port -> Json.object()
                                        .put("port", port.number())
                                        .put("state", STATES.text(port.state(), 4))
                                        .put("physicalState", physicalState(port))
                                        .put("rate", rate(port))
                                        .put("lid", port.lid().value())
                                        .put("lmc", port.lmc())
                                        .put("smLid", port.smLid().value())
                                        .put("capabilityMask", Integer.toUnsignedLong(port.capabilityMask()))
                                        .put("portGuid", port.gid().guid())
                                        .put("linkLayer", port.linkLayer())));
    }
}
