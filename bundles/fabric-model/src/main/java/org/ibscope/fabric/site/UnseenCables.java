package org.ibscope.fabric.site;

import java.util.List;
import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/** Cables of a plan that lead to a node which is not in the fabric: {@code snapshot.get(UnseenCables.class)}. */
public record UnseenCables(List<Cable> cables) {
    /**
     * One end. Its node may be in the fabric or not.
     *
     * @param guid null if only its name is known
     * @param port 0 if it is not known
     */
    public record End(@Nullable Guid guid, String name, boolean isSwitch, int port) {}

    public record Cable(End a, End b) {}
}
