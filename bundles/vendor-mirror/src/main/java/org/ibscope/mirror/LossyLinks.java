package org.ibscope.mirror;

import java.util.OptionalInt;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ProviderType;

/** Finds the link that leaves a switch by a port, so that one of its virtual lanes can be made lossy. */
@ProviderType
public interface LossyLinks {
    /** Reads both ends of the link, and writes nothing. Throws an IbException unless both support lossy lanes. */
    LossyLink find(MadSession session, Lid theSwitch, int outPort, int serviceLevel);

    /**
     * The virtual lane of a service level on that port, if the lane is lossy. It reads only this switch, so it works
     * while the link is down.
     */
    OptionalInt lossyLane(MadSession session, Lid theSwitch, int outPort, int serviceLevel);
}
