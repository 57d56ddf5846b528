package org.ibscope.fabric;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * For a switch and a destination, the set of ports by which a packet may leave. Static tables give one port. Adaptive routing gives
 * several, and so does routing that is only assumed from the cables.
 */
@ConsumerType
public interface Forwarding {
    /** One switch's part. It is asked once for each LID of the fabric, so it should hand out the same arrays again and again. */
    interface Table {
        /**
         * The ports' numbers, which the caller must not change. 0 is the switch itself.
         *
         * @param owner the port that has the LID; null if none has
         * @return empty if there is no route, and null if that is not known
         */
        int @Nullable [] ports(int lid, @Nullable Port owner);
    }

    Table of(Node theSwitch);
}
