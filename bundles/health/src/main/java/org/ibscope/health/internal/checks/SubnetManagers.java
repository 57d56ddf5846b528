package org.ibscope.health.internal.checks;

import java.util.List;
import org.ibscope.fabric.PortId;

/** The ports that say that a subnet manager runs on them. */
record SubnetManagers(List<Manager> all) {
    static final int SILENT = -1;

    /** @param state SMInfo's, or {@link #SILENT} */
    record Manager(PortId port, int state, int priority) {}

    List<Manager> in(int state) {
        return all.stream().filter(manager -> manager.state == state).toList();
    }
}
