package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;

/**
 * The part of this host that is to be checked.
 *
 * @param named the devices that the user named. With none it is the whole host
 * @param ports without NVSwitch bridges and virtual functions beside their parent, unless those are named. A port that XDR splits over two devices is there once
 * @param devices all that can be read, whether or not they are checked
 * @param unreadable the devices that are there and cannot be read
 */
record Host(List<String> named, List<HostPort> ports, List<LocalDevice> devices, List<String> unreadable) {
    static Host of(MadService mad, List<String> named) {
        return of(named, mad.deviceNames(), mad.devices(), mad.fabricPorts(), mad::driverFacts);
    }

    static Host of(
            List<String> named,
            List<String> names,
            List<LocalDevice> all,
            List<LocalPort> fabricPorts,
            Function<LocalPort, DriverFacts> facts) {
        Predicate<String> isChosen = name -> named.isEmpty() || named.contains(name);
        Map<String, LocalDevice> devices = new LinkedHashMap<>();
        all.stream().filter(device -> !device.ports().isEmpty()).forEach(device -> devices.put(device.name(), device));
        List<HostPort> ports = devices.values().stream()
                .filter(device -> isChosen.test(device.name()))
                .flatMap(device -> device.ports().stream())
                .filter(LocalPort::isInfiniBand)
                .flatMap(port -> inFabric(port, fabricPorts)
                        .or(() -> Optional.of(port)
                                .filter(any ->
                                        !named.isEmpty() || port.gid().guid().value() == 0))
                        .stream())
                .distinct()
                .map(port -> new HostPort(requireNonNull(devices.get(port.device())), port, facts.apply(port)))
                .filter(port -> !named.isEmpty() || port.facts().parent() == null)
                .toList();
        return new Host(
                named,
                ports,
                List.copyOf(devices.values()),
                names.stream()
                        .filter(name -> isChosen.test(name) && !devices.containsKey(name))
                        .toList());
    }

    /** The port itself, or the half that stands for a split one. */
    private static Optional<LocalPort> inFabric(LocalPort port, List<LocalPort> fabricPorts) {
        return fabricPorts.stream()
                .filter(each -> each.name().equals(port.name()))
                .findAny()
                .or(() -> fabricPorts.stream()
                        .filter(each -> each.gid().guid().equals(port.gid().guid()))
                        .findFirst());
    }

    boolean isWhole() {
        return named.isEmpty();
    }

    Optional<LocalDevice> device(String name) {
        return devices.stream().filter(device -> device.name().equals(name)).findAny();
    }

    /** Those of all its InfiniBand ports, whether or not they are checked. */
    Set<Guid> guids() {
        return devices.stream()
                .flatMap(device -> device.ports().stream())
                .filter(LocalPort::isInfiniBand)
                .map(port -> port.gid().guid())
                .filter(guid -> guid.value() != 0)
                .collect(Collectors.toSet());
    }

    /** A virtual function shares its parent's cable, so it counts only in the parent's place. */
    int activePorts() {
        return (int) ports.stream()
                .filter(HostPort::isActive)
                .filter(port -> ports.stream()
                        .noneMatch(other ->
                                other.device().name().equals(port.facts().parent())))
                .count();
    }
}
