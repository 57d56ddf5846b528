package org.ibscope.umad.internal;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Which local port to use. */
final class PortChoice {
    static final String TRY_DEMO = "To try ibscope without a fabric, run: ibscope --demo check";

    /**
     * The devices behind one port. XDR adapters split it over two that share the port's GUID; on others the two are
     * the same.
     */
    record Halves(LocalPort general, LocalPort management) {}

    private PortChoice() {}

    /**
     * The first port that is Active, else LinkUp, else not Disabled. Of a split port, by default the general half. One
     * with GUID 0 or on a bridge is taken only if its device is named. Of ports in one state, a preferred one comes first.
     */
    static LocalPort choose(
            List<LocalDevice> devices,
            @Nullable String device,
            int number,
            Predicate<String> isBridge,
            Predicate<LocalPort> isPreferred) {
        if (devices.isEmpty()) {
            throw new IbException(
                    "This host has no InfiniBand device. If it has an adapter, load its driver and the module ib_umad. "
                            + TRY_DEMO);
        }
        List<LocalDevice> named = devices.stream()
                .filter(each -> device == null || each.name().equals(device))
                .toList();
        if (named.isEmpty()) {
            throw new InputException("There is no device " + Text.quote(String.valueOf(device)) + "; this host has "
                    + devices.stream().map(LocalDevice::name).collect(Collectors.joining(", ")));
        }
        // A switch has only its port 0, whatever was asked for.
        List<LocalPort> ports = named.stream()
                .flatMap(each -> each.ports().stream()
                        .filter(port -> number == 0 || port.number() == number || each.type() == NodeType.SWITCH))
                .toList();
        if (ports.isEmpty()) {
            throw new InputException((device == null ? "No device has a port " : device + " has no port ") + number);
        }
        if (ports.stream().noneMatch(LocalPort::isInfiniBand)) {
            throw new IbException("Found only Ethernet ports (" + names(ports)
                    + "). ibscope needs one whose link layer is InfiniBand, not RoCE. " + TRY_DEMO);
        }
        boolean explicit = device != null && number != 0;
        List<LocalPort> ranked = ports.stream()
                .filter(port -> port.isInfiniBand() && (explicit || port.physicalState() != PortInfo.DISABLED))
                // A virtual function is Active too, but no scan can start from it.
                .sorted(Comparator.comparingInt(PortChoice::rank)
                        .thenComparing(
                                port -> !isPreferred.test(halves(devices, port).general()))
                        .thenComparing(port -> !takesSmps(halves(devices, port).management())))
                .toList();
        if (ranked.isEmpty()) {
            throw new IbException("Every InfiniBand port is disabled (" + names(ports)
                    + "). Name one with -C and -P to use it anyway.");
        }
        LocalPort best = ranked.stream()
                .filter(port -> device != null || (port.gid().guid().value() != 0 && !isBridge.test(port.device())))
                .findFirst()
                .orElseThrow(() -> new IbException("Found no port that leads to a fabric: "
                        + ranked.stream().map(PortChoice::whyUnfit).collect(Collectors.joining(", "))
                        + ". Name one with -C to use it anyway."));
        // A port for SMPs that was asked for by name is kept, since several of those may share one general half.
        return device != null && takesSmps(best) ? best : halves(devices, best).general();
    }

    /** Without bridges and ports of GUID 0. A split port is its general half. */
    static List<LocalPort> fabricPorts(List<LocalDevice> devices, Predicate<String> isBridge) {
        return devices.stream()
                .flatMap(device -> device.ports().stream())
                .filter(port -> port.isInfiniBand() && port.gid().guid().value() != 0 && !isBridge.test(port.device()))
                .map(port -> halves(devices, port).general())
                .distinct()
                .toList();
    }

    private static String whyUnfit(LocalPort port) {
        return port.name() + (port.gid().guid().value() == 0 ? " has GUID 0" : " is an NVSwitch bridge");
    }

    private static int rank(LocalPort port) {
        return port.state() == PortInfo.ACTIVE ? 0 : port.physicalState() == PortInfo.LINK_UP ? 1 : 2;
    }

    private static String names(List<LocalPort> ports) {
        return ports.stream().map(LocalPort::name).collect(Collectors.joining(", "));
    }

    static Halves halves(List<LocalDevice> devices, LocalPort port) {
        LocalPort other = devices.stream()
                .flatMap(device -> device.ports().stream())
                .filter(each -> each.isInfiniBand()
                        && each.gid().guid().value() != 0
                        && each.gid().guid().equals(port.gid().guid())
                        && takesSmps(each) != takesSmps(port))
                .min(Comparator.comparingInt(PortChoice::rank))
                .orElse(port);
        return takesSmps(port) ? new Halves(other, port) : new Halves(port, other);
    }

    private static boolean takesSmps(LocalPort port) {
        return (port.capabilityMask() & PortInfo.SM_DISABLED) == 0;
    }
}
