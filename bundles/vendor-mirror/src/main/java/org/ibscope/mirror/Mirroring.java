package org.ibscope.mirror;

import java.util.List;
import java.util.Optional;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.osgi.annotation.versioning.ProviderType;

/** Plans a switch's mirror. Each method only reads, and throws an IbException if the switch cannot do what is asked. */
@ProviderType
public interface Mirroring {
    /** The mirror's attributes as they are. */
    List<Data<?>> read(MadSession session, Lid theSwitch);

    /** Where the copies go now; empty if there is no mirror. */
    Optional<Sink> destination(MadSession session, Lid theSwitch);

    /** The port by which copies leave for a destination. */
    int outPort(MadSession session, Lid theSwitch, Sink destination);

    /** Replaces whatever mirror there is. */
    Plan set(MadSession session, Lid theSwitch, Mirror mirror);

    Plan clear(MadSession session, Lid theSwitch);
}
