package org.ibscope.nodecheck.internal;

import java.util.Map;
import java.util.TreeMap;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.transport.PcieState;
import org.jspecify.annotations.Nullable;

/** What earlier runs saw of one port. The rules bring it up to date as they judge. */
final class PortMemory {
    String device = "";
    int number;
    boolean wasActive;

    /** The last that passed. */
    @Nullable
    LinkWidth width;

    @Nullable
    LinkSpeed speed;

    PcieState.Rate pcie = PcieState.Rate.UNKNOWN;

    final ErrorHistory own = new ErrorHistory(), far = new ErrorHistory();
    final Map<String, Long> transportErrors = new TreeMap<>();

    /** "mlx5_0 port 1". */
    String name() {
        return device + " port " + number;
    }
}
