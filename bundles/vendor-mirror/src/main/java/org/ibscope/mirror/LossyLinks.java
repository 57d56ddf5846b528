package org.ibscope.mirror;

import java.util.OptionalInt;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ProviderType;

/** Finds the link that leaves a switch by a port, so that one of its virtual lanes can be made lossy. */
@ProviderType
public interface LossyLinks {
    /** Only reads. Throws an IbException unless both ends support it. */
    LossyLink find(MadSession session, Lid theSwitch, int outPort, int serviceLevel);

    /** The lane of a service level, if the switch sends it by that port as lossy. It asks only that switch, so the link may be down. */
    OptionalInt lossyLane(MadSession session, Lid theSwitch, int outPort, int serviceLevel);
}
