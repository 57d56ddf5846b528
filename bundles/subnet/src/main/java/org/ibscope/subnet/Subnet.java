package org.ibscope.subnet;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.transport.LocalPort;
import org.jspecify.annotations.Nullable;

/**
 * One subnet, as it was known when it was asked for. Compare subnets by {@link #id}.
 *
 * @param name unique in its state folder. Only the user changes it
 * @param folder where its state is kept. It exists once the subnet has been {@linkplain Subnets#remember remembered}
 * @param localPorts those through which it was last reached, the latest first
 * @param members every switch that it has had, as port 0, and every port of a host or a router
 */
public record Subnet(String name, Path folder, List<Via> localPorts, Set<PortId> members) {
    /** A port of this host. */
    public record Via(String device, int port) {
        public static Via of(LocalPort local) {
            return new Via(local.device(), local.number());
        }

        /** By -C and -P. Null is any device, and 0 any port. */
        public boolean isChosenBy(@Nullable String name, int number) {
            return (name == null || device.equals(name)) && (number == 0 || port == number);
        }

        public boolean is(LocalPort local) {
            return equals(of(local));
        }

        @Override
        public String toString() {
            return device + " port " + port;
        }
    }

    public Subnet {
        localPorts = List.copyOf(localPorts);
        members = Set.copyOf(members);
    }

    /** What stays the same when its name changes. */
    public String id() {
        return String.valueOf(folder.getFileName());
    }

    /** Whether -C and -P choose it. Null is any device, and 0 any port. */
    public boolean isReachedBy(@Nullable String device, int port) {
        return (device == null && port == 0) || localPorts.stream().anyMatch(via -> via.isChosenBy(device, port));
    }

    /** Whether it has had that port. */
    public boolean has(PortId port) {
        return members.contains(port) || members.contains(new PortId(port.node(), 0));
    }

    /** Whether a fabric has one of its switches. */
    public boolean isSeenIn(Fabric fabric) {
        return fabric.nodes().stream()
                .anyMatch(node -> node.isSwitch() && members.contains(new PortId(node.guid(), 0)));
    }

    @Override
    public String toString() {
        return name;
    }
}
