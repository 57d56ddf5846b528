package org.ibscope.fabric.sim;

import java.util.Optional;
import org.ibscope.mad.LinkRate;
import org.osgi.annotation.versioning.ProviderType;

/** A port of the simulated fabric, as it is now. */
@ProviderType
public interface SimulatedPort {
    SimulatedNode node();

    int number();

    /** The port at the other end of its cable, even if the link is down. Empty if there is no cable, or it is pulled. */
    Optional<SimulatedPort> otherEnd();

    /** The rate of its link. Empty while the link is down. */
    Optional<LinkRate> rate();

    /** The rate that the fabric's file gives its cable, whatever the link runs at. */
    LinkRate cableRate();

    SimulatedState state();
}
