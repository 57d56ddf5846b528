package org.ibscope.cabling.plan;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.site.PlanNotes;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * A cable of a plan.
 *
 * @param source the file, and for a table the line
 */
public record PlannedCable(
        End a, End b, String source, @Nullable LinkRate rate) {
    /**
     * One end.
     *
     * @param port 0 if the plan leaves it open, or while only its label is known
     * @param label the front panel's label, if the plan gives the port so; or empty
     */
    public record End(PlannedDevice device, int port, String label, PlanNotes.Note note) {
        End(PlannedDevice device, int port, String label) {
            this(device, port, label, PlanNotes.Note.NONE);
        }

        End with(PlanNotes.Note other) {
            return new End(device, port, label, other);
        }

        End(PlannedDevice device, int port) {
            this(device, port, "");
        }

        boolean isOpen() {
            return port == 0 && label.isEmpty();
        }

        static End of(Port port) {
            return new End(PlannedDevice.of(port.node()), port.number());
        }

        @Override
        public String toString() {
            return device
                    + (isOpen()
                            ? ""
                            : " port " + (port == 0 ? label : label.isEmpty() ? port : port + " (" + label + ")"));
        }
    }

    PlannedCable reversed() {
        return new PlannedCable(b, a, source, rate);
    }

    Stream<PlannedCable> bothWays() {
        return Stream.of(this, reversed());
    }

    public List<End> ends() {
        return List.of(a, b);
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
