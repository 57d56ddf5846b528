package org.ibscope.mirror;

import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ProviderType;

/** The service through which a bundle reads and changes a switch's port mirror. */
@ProviderType
public interface Mirroring {
    /**
     * Returns a handle that works while the session is open. Writes nothing. Throws an IbException if the node cannot
     * mirror.
     */
    MirrorSwitch of(MadSession session, Lid theSwitch);
}
