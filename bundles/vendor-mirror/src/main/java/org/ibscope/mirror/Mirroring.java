package org.ibscope.mirror;

import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ProviderType;

/** The way to a switch's mirror. */
@ProviderType
public interface Mirroring {
    /** A handle for use while the session is open. Only reads, and throws an IbException unless it is a switch that can mirror. */
    MirrorSwitch of(MadSession session, Lid theSwitch);
}
