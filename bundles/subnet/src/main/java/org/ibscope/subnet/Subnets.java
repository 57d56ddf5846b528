package org.ibscope.subnet;

import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.InputException;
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

    /** The subnet that a scan through a local port is of, known or new. It is not remembered. */
    Subnet of(Fabric fabric, LocalPort port);

    /** The same where the local port is not known, as for a saved fabric. */
    Subnet of(Fabric fabric);

    /**
     * The same for a caller that is about to write: makes the subnet's folder, and keeps its members and the port.
     *
     * @throws InputException if the state folder cannot be written
     */
    Subnet remember(Fabric fabric, LocalPort port);
}
