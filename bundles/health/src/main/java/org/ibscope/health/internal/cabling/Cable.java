package org.ibscope.health.internal.cabling;

import java.util.List;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * A cable of a plan.
 *
 * @param source the file, and for a table the line
 */
public record Cable(End a, End b, String source, @Nullable LinkRate rate) {
    /** One end. Its port is 0 if the plan leaves it open. */
    public record End(Device device, int port) {
        static End of(Port port) {
            return new End(Device.of(port.node()), port.number());
        }

        @Override
        public String toString() {
            return device + (port == 0 ? "" : " port " + port);
        }
    }

    Cable reversed() {
        return new Cable(b, a, source, rate);
    }

    public List<End> ends() {
        return List.of(a, b);
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
