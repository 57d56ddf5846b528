package org.ibscope.cabling.plan;

import java.util.List;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * A cable of a plan.
 *
 * @param source the file, and for a table the line
 */
public record PlannedCable(
        End a, End b, String source, @Nullable LinkRate rate) {
    /** One end. Its port is 0 if the plan leaves it open. */
    public record End(PlannedDevice device, int port) {
        static End of(Port port) {
            return new End(PlannedDevice.of(port.node()), port.number());
        }

        @Override
        public String toString() {
            return device + (port == 0 ? "" : " port " + port);
        }
    }

    PlannedCable reversed() {
        return new PlannedCable(b, a, source, rate);
    }

    public List<End> ends() {
        return List.of(a, b);
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
