package org.ibscope.fabric.sim;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.annotation.versioning.ProviderType;

/** A node of the simulated fabric. */
@ProviderType
public interface SimulatedNode {
    /** Its GUID, type, vendor and device. */
    Data<NodeInfo> info();

    String description();

    boolean isSwitch();

    /** Its ports from 1 up, with or without a cable. */
    List<SimulatedPort> ports();

    SimulatedState state();
}
