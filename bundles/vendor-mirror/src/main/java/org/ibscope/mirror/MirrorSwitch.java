package org.ibscope.mirror;

import java.util.List;
import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.osgi.annotation.versioning.ProviderType;

/** Plans the mirror of a switch that is known to have one. Each method only reads, and throws an IbException if the switch cannot do what is asked. */
@ProviderType
public interface MirrorSwitch {
    /** The mirror's attributes as they are. */
    List<Data<?>> read();

    /** Where the copies go now; empty if there is no mirror. */
    Optional<Sink> destination();

    /** The port by which copies leave for a destination. */
    int outPort(Sink destination);

    /** Replaces whatever mirror there is. */
    Plan set(Mirror mirror);

    Plan clear();
}
