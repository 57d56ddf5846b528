package org.ibscope.mad;

import java.time.Instant;
import java.util.List;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.osgi.annotation.versioning.ProviderType;

/** The way into the fabric. Failures are IbExceptions that say what to try. */
@ProviderType
public interface MadService {
    /** Opens a session. Sessions on one local port share its engine and its windows. */
    MadSession open(SessionOptions options);

    /** This host's devices, by name. */
    List<LocalDevice> devices();

    /** The names of this host's devices, also of those that {@link #devices} leaves out because it cannot read them. */
    List<String> deviceNames();

    /** As {@link org.ibscope.mad.transport.Transport#fabricPorts}. */
    List<LocalPort> fabricPorts();

    /** As {@link org.ibscope.mad.transport.Transport#driverFacts}. */
    DriverFacts driverFacts(LocalPort port);

    /** Whether the site's profile lets any session write. */
    boolean allowsWrites();

    /** When any session last sent a write, other than a subscription, or had one answered. What was read before that may not hold. */
    Instant lastWrite();

    /** Whether the run is recorded or replayed. What it asks must then not depend on which answer comes first. */
    default boolean mustBeRepeatable() {
        return false;
    }

    /** The resolver that is registered now. Use it for one operation and let go. */
    AddressResolver resolver();

    /** Likewise. */
    NameMatcher nameMatcher();
}
