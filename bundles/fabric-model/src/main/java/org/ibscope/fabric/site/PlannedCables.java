package org.ibscope.fabric.site;

import java.util.List;
import org.ibscope.fabric.PortId;
import org.jspecify.annotations.Nullable;

/** Each cable of a plan once, whether it is in place or not: {@code snapshot.get(PlannedCables.class)}. */
public record PlannedCables(List<Cable> cables) {
    /**
     * One end, as the plan names it.
     *
     * @param port 0 if the plan leaves it open, or gives only a label that could not be looked up
     * @param found null if the fabric does not have that port
     */
    public record End(
            String device,
            int port,
            String label,
            PlanNotes.Note note,
            @Nullable PortId found) {}

    /** {@code isHidden} says that it is not in sight, but may be in a part that was not read. */
    public record Cable(End a, End b, boolean isHidden) {}
}
