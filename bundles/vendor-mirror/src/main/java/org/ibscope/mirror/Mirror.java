package org.ibscope.mirror;

import java.util.Set;
import org.ibscope.mad.layout.Data;
import org.jspecify.annotations.Nullable;

/**
 * A mirror to set up.
 *
 * @param filter null to copy all that the ports in {@code receive} receive
 * @param invert whether to copy what the filter does not match
 */
public record Mirror(
        Sink destination,
        Set<Integer> receive,
        Set<Integer> transmit,
        @Nullable Data<MirrorFilter> filter,
        boolean invert) {
    public Mirror {
        receive = Set.copyOf(receive);
        transmit = Set.copyOf(transmit);
    }
}
