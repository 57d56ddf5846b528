package org.ibscope.nodecheck.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.ibscope.mad.Guid;

/** What earlier runs saw of one host, by the GUIDs of its ports. */
final class HostMemory {
    final Map<Guid, PortMemory> ports = new TreeMap<>();
    Instant seen = Instant.EPOCH;

    /** The kernel's id of the boot, or empty. */
    String boot = "";

    /** Fits it to the host as it is now. */
    void update(Host host, String bootNow, Instant now) {
        if (!boot.isEmpty() && !boot.equals(bootNow)) {
            // A reboot clears the host's counters, and makes the switch count errors.
            for (PortMemory port : ports.values()) {
                port.own.restart();
                port.far.restart();
                port.transportErrors.clear();
            }
        }
        boot = bootNow;
        seen = now;
        List<HostPort> present = host.ports().stream().filter(HostPort::hasGuid).toList();
        List<HostPort> added =
                present.stream().filter(port -> !ports.containsKey(port.guid())).toList();
        Set<Guid> guids = host.guids();
        ports.entrySet().removeIf(each -> !guids.contains(each.getKey()) && !each.getValue().wasActive);
        // A new adapter takes the place of one that is gone: the one with its name, or else any.
        List<HostPort> others = new ArrayList<>();
        for (HostPort port : added) {
            if (!replace(port, guids, gone -> gone.name().equals(port.toString()))) {
                others.add(port);
            }
        }
        others.stream()
                .filter(port -> port.isActive() && host.isWhole())
                .forEach(port -> replace(port, guids, any -> true));
        for (HostPort port : present) {
            PortMemory memory = of(port);
            memory.device = port.device().name();
            memory.number = port.local().number();
            // A hypervisor makes and removes virtual functions at will.
            memory.wasActive |= port.isActive() && port.facts().parent() == null;
        }
    }

    private boolean replace(HostPort port, Set<Guid> present, Predicate<PortMemory> fits) {
        Optional<Guid> old = ports.entrySet().stream()
                .filter(each -> !present.contains(each.getKey()) && fits.test(each.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
        old.ifPresent(guid -> {
            ports.remove(guid);
            of(port).wasActive = true;
        });
        return old.isPresent();
    }

    PortMemory of(HostPort port) {
        return port.hasGuid() ? ports.computeIfAbsent(port.guid(), unused -> new PortMemory()) : new PortMemory();
    }

    /** The ports that were Active, and that the host no longer has. */
    List<PortMemory> gone(Host host) {
        Set<Guid> guids = host.guids();
        return ports.entrySet().stream()
                .filter(each -> !guids.contains(each.getKey()))
                .map(Map.Entry::getValue)
                .filter(port -> host.isWhole() || host.named().contains(port.device))
                .toList();
    }
}
