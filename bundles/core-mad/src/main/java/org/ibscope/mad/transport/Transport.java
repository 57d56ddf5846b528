package org.ibscope.mad.transport;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A way to reach a fabric. Register it as a service; the framework property {@code ibscope.transport} picks one. */
@ConsumerType
public interface Transport {
    /** The name by which it is picked. */
    String name();

    /** This host's devices, by name, Ethernet ones included. */
    List<LocalDevice> devices();

    /** The names of this host's devices, also of those that {@link #devices} leaves out because it cannot read them. */
    default List<String> deviceNames() {
        return devices().stream().map(LocalDevice::name).toList();
    }

    /**
     * Picks a port.
     *
     * @param device the device asked for, or null for any
     * @param port the port asked for, or 0 for any
     */
    LocalPort choose(@Nullable String device, int port);

    /** The same, but of ports in one state it prefers those that the user may open. */
    default LocalPort chooseAccessible(@Nullable String device, int port) {
        return choose(device, port);
    }

    /** The InfiniBand ports that are meant for the fabric, each once, whatever their state. */
    default List<LocalPort> fabricPorts() {
        return devices().stream()
                .flatMap(device -> device.ports().stream())
                .filter(LocalPort::isInfiniBand)
                .toList();
    }

    /** What the driver shows of a port to any user, as far as it does. */
    default DriverFacts driverFacts(LocalPort port) {
        return DriverFacts.NONE;
    }

    /** Opens a port that {@link #choose} returned. */
    Channel open(LocalPort port);
}
