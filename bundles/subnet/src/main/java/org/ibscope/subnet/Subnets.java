package org.ibscope.subnet;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.LockFile;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The subnets of the state folder. Nothing here sends to the fabric. */
@ProviderType
public interface Subnets {
    /**
     * Those that have been remembered, in the order of their names.
     *
     * @throws InputException if the state folder cannot be read
     */
    List<Subnet> known();

    /** The subnet that a scan through a local port is of, known or new. It is not remembered. If the state folder cannot be read, every subnet is new. */
    Subnet of(Fabric fabric, LocalPort port);

    /** The name of that subnet. A state folder that cannot be read must not stop a report, so it is then the port's. */
    default String nameOf(Fabric fabric, LocalPort port) {
        try {
            return of(fabric, port).name();
        } catch (InputException e) {
            return port.name();
        }
    }

    /** The subnet of a fabric whose local port is not known, such as a saved one. */
    Subnet of(Fabric fabric);

    /**
     * The same for a caller that is about to write: makes the subnet's folder, and keeps its members and the port.
     *
     * @throws InputException if the state folder cannot be written
     */
    Subnet remember(Fabric fabric, LocalPort port);

    /** The folder that holds the subnets' folders. */
    Path folder();

    /**
     * The known subnets that -C and -P choose. Each is null if it was not given.
     *
     * @throws InputException if some are known, and none was reached that way
     */
    default List<Subnet> reachedBy(@Nullable String device, @Nullable String port) {
        int number = port == null ? 0 : Numbers.parseInt("local port", port, 0, 255);
        List<Subnet> known = known();
        List<Subnet> chosen =
                known.stream().filter(each -> each.isReachedBy(device, number)).toList();
        if (chosen.isEmpty() && !known.isEmpty()) {
            throw new InputException("no known subnet was last reached through "
                    + ((device == null ? "" : Text.quote(device)) + (number == 0 ? "" : " port " + number)).strip()
                    + "; ibscope subnets lists them");
        }
        return chosen;
    }

    /** The same with --subnet, which must name one of them if it is given. */
    default List<Subnet> chosen(@Nullable String device, @Nullable String port, @Nullable String name) {
        List<Subnet> chosen = reachedBy(device, port).stream()
                .filter(each -> name == null || each.name().equalsIgnoreCase(name))
                .toList();
        if (name != null && chosen.isEmpty()) {
            throw new InputException("there is no subnet " + Text.quote(name) + "; ibscope subnets lists them");
        }
        return chosen;
    }

    /**
     * The known subnets that this host has lost, by the allowed port that last reached each. That port is not Active, or is gone.
     *
     * @param seen what the Active ones reach. It is asked only if a subnet may be lost, since a cable may have moved to another port
     */
    Map<Subnet.Via, Subnet> lost(SubnetPorts ports, Supplier<List<Fabric>> seen);

    /**
     * Makes the caller the one service of the state folder, until it closes the lock.
     *
     * @return empty if the folder cannot be written, which {@code warn} is told
     * @throws InputException if there is another service
     */
    Optional<LockFile> claim(Consumer<String> warn);

    /**
     * Runs the migration of a bundle's own file, if release 1.1.0 has left one of this name. No other runs meanwhile.
     *
     * @throws OldFolder.Blocked if that is not possible now, or if it fails
     */
    void migrate(String name, Consumer<OldFolder> work);
}
