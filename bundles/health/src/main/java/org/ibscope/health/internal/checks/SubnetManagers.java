package org.ibscope.health.internal.checks;

import java.util.List;
import org.ibscope.fabric.PortId;

/** The ports that say that a subnet manager runs on them. */
record SubnetManagers(List<Manager> all) {
    /** It did not answer though its node does, or the questions may not have come to it. */
    static final int SILENT = -1, UNREAD = -2;

    /** SMInfo's state, which also stands for one that has ended. */
    static final int NOT_ACTIVE = 0;

    /** @param state SMInfo's, {@link #SILENT} or {@link #UNREAD} */
    record Manager(PortId port, int state, int priority) {}

    List<Manager> in(int state) {
        return all.stream().filter(manager -> manager.state == state).toList();
    }
}
