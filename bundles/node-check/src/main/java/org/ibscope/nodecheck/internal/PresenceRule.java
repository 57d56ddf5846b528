package org.ibscope.nodecheck.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Whether all the ports that should be Active are. Many hosts leave a second port empty, so a port that is down is not a fault by itself. */
final class PresenceRule {
    static final String ID = "missing-adapter";

    private static final String SEE_DRIVER = "Check the adapter with lspci and dmesg.";
    private static final String IF_MEANT = " If it is meant to stay so, unplug its cable and run node-check --forget.";

    /** Why a port or a device is not Active. {@code port} is null for a device that has no InfiniBand port to show. */
    private record Absence(@Nullable HostPort port, String text, String advice) {}

    private final Host host;
    private final HostMemory memory;

    PresenceRule(Host host, HostMemory memory) {
        this.host = host;
        this.memory = memory;
    }

    /**
     * @param given the number of ports that the user expects, which holds in place of what the host shows of itself
     * @param planned the number in a plan, or 0
     * @param plugged the ports that are down and hold a module
     */
    void judge(@Nullable Integer given, int planned, Set<HostPort> plugged, Verdict verdict) {
        Set<Absence> named = new LinkedHashSet<>();
        host.named().forEach(name -> named.addAll(ofDevice(name)));
        Set<Absence> lost = lost(plugged);
        Set<Absence> faults = new LinkedHashSet<>(named);
        if (given == null) {
            faults.addAll(lost);
        }
        int fewest = given != null ? given : host.isWhole() ? Math.max(1, planned) : 1;
        int missing = fewest - host.activePorts();
        if (missing > 0) {
            faults.addAll(lost);
            explain(faults, missing);
            verdict.fail(
                    ID,
                    null,
                    host.activePorts() + " of " + Text.count(fewest, "port") + " Active"
                            + (!faults.isEmpty()
                                    ? ": "
                                            + Text.some(faults.stream()
                                                    .map(Absence::text)
                                                    .toList())
                                    : host.isWhole() ? ", and the host has no others" : ""),
                    faults.isEmpty()
                            ? SEE_DRIVER
                            : faults.stream().map(Absence::advice).distinct().collect(Collectors.joining(" ")));
        } else {
            faults.forEach(fault ->
                    verdict.fail(ID, fault.port, fault.text, fault.advice + (named.contains(fault) ? "" : IF_MEANT)));
            lost.stream().filter(each -> !faults.contains(each)).forEach(each -> verdict.note(each.text));
        }
        host.unreadable().stream()
                .map(PresenceRule::unreadable)
                .filter(each -> !faults.contains(each))
                .forEach(each -> verdict.add(ID, null, Evidence.missing(each.text, each.advice)));
        for (HostPort port : host.ports()) {
            boolean isJudged = port.isActive() || faults.contains(of(port));
            verdict.add(ID, port, isJudged ? Evidence.JUDGED : Evidence.exempt("it is not expected to be up"));
        }
        if (fewest == 0 && host.activePorts() == 0) {
            verdict.add(ID, null, Evidence.JUDGED);
        }
    }

    /** Those that were Active before, or that have a cable. */
    private Set<Absence> lost(Set<HostPort> plugged) {
        Set<Absence> lost = new LinkedHashSet<>();
        inactive()
                .filter(port -> memory.of(port).wasActive
                        || plugged.contains(port)
                        || (port.hasLink() && !port.facts().isVirtual()))
                .forEach(port -> lost.add(of(port)));
        for (PortMemory gone : memory.gone(host)) {
            List<Absence> causes = ofDevice(gone.device);
            // The kernel numbers the devices that it finds, so another adapter may have taken the name.
            lost.addAll(
                    causes.isEmpty()
                            ? List.of(new Absence(null, "the port that was " + gone.name() + " is gone", SEE_DRIVER))
                            : causes);
        }
        return lost;
    }

    /** Adds the likeliest causes, until they are enough for the ports that are missing. */
    private void explain(Set<Absence> causes, int missing) {
        Stream.of(
                        Stream.concat(
                                inactive().map(PresenceRule::of),
                                host.unreadable().stream().map(PresenceRule::unreadable)),
                        host.devices().stream()
                                .filter(device -> host.isWhole() && isEthernet(device))
                                .map(device -> ethernet(device.name())))
                .forEachOrdered(more -> {
                    if (causes.size() < missing) {
                        more.forEachOrdered(causes::add);
                    }
                });
    }

    private Stream<HostPort> inactive() {
        return host.ports().stream().filter(port -> !port.isActive());
    }

    /** Empty if one of its ports is Active. */
    private List<Absence> ofDevice(String name) {
        LocalDevice device = host.device(name).orElse(null);
        if (device == null) {
            return List.of(
                    host.unreadable().contains(name)
                            ? unreadable(name)
                            : new Absence(null, "the host has no " + name, SEE_DRIVER));
        }
        if (isEthernet(device)) {
            return List.of(ethernet(name));
        }
        List<HostPort> ports = host.ports().stream()
                .filter(port -> port.device().equals(device)
                        || (port.hasGuid()
                                && device.ports().stream()
                                        .anyMatch(half -> half.gid().guid().equals(port.guid()))))
                .toList();
        return ports.stream().anyMatch(HostPort::isActive)
                ? List.of()
                : ports.stream().map(PresenceRule::of).toList();
    }

    private static boolean isEthernet(LocalDevice device) {
        return device.ports().stream().noneMatch(LocalPort::isInfiniBand);
    }

    private static Absence ethernet(String device) {
        return new Absence(
                null,
                device + " is in Ethernet mode",
                "If it should be InfiniBand, set its link type (mlxconfig set LINK_TYPE_P1=IB) and reboot.");
    }

    private static Absence unreadable(String device) {
        return new Absence(null, device + " cannot be read; see dmesg", SEE_DRIVER);
    }

    private static Absence of(HostPort port) {
        boolean isVirtual = port.facts().isVirtual();
        if (!port.hasGuid()) {
            return new Absence(
                    port,
                    port + " has no GUID",
                    isVirtual
                            ? "On the physical host, give the virtual function a node_guid and a port_guid (ip link set DEVICE vf N ...), and bind it again."
                            : "Check the adapter's GUIDs with mstflint.");
        }
        if (port.hasLink()) {
            return new Absence(
                    port,
                    port + " has a link, but no subnet manager has made it Active",
                    "Check that a subnet manager runs, and look for " + port.guid() + " in its log."
                            + (isVirtual
                                    ? " It needs virtualization enabled, and the function's link state must be auto."
                                    : ""));
        }
        if (isVirtual) {
            return new Absence(
                    port, port + " is down", "It is a virtual function: check its port on the physical host.");
        }
        return port.local().physicalState() == PortInfo.DISABLED
                ? new Absence(
                        port,
                        port + " is disabled",
                        "See whether it has a cable. If someone disabled it, enable it with ibportstate.")
                : new Absence(port, port + " is down", "Reseat its cable at both ends, and check the switch's port.");
    }
}
