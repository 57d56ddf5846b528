package org.ibscope.subnet;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.util.InputException;

/**
 * A state folder of release 1.1.0, while one process migrates it. That release kept the files of all subnets, real and
 * simulated, in the folder itself. A migration writes each new file whole, skips what is there already, and retires the
 * old file last. So after a kill it only has to run again.
 */
public interface OldFolder {
    /** The folder cannot be migrated just now, and is as it was. */
    final class Blocked extends InputException {
        private static final long serialVersionUID = 1;

        private final transient Path isolations;

        public Blocked(String message, Path isolations) {
            super(message);
            this.isolations = isolations;
        }

        /** Where the caller's isolations still are, if there are any. */
        public Path isolations() {
            return isolations;
        }
    }

    /** What that release put behind the message of a simulated event. */
    String SIMULATED = " (simulated)";

    /**
     * The members that some cables join to those of {@code start}. A cable is its two members. That release took the cables
     * of a subnet that it had left for lost ones of the next.
     */
    static Set<PortId> joined(List<PortId> start, List<List<PortId>> cables) {
        Map<PortId, List<PortId>> neighbours = new HashMap<>();
        cables.forEach(ends -> ends.forEach(end ->
                neighbours.computeIfAbsent(end, unused -> new ArrayList<>()).addAll(ends)));
        Set<PortId> members = new HashSet<>(start);
        for (Deque<PortId> next = new ArrayDeque<>(start); !next.isEmpty(); ) {
            neighbours.getOrDefault(next.remove(), List.of()).stream()
                    .filter(members::add)
                    .forEach(next::add);
        }
        return members;
    }

    /** An old file. */
    Path file(String name);

    List<Subnet> known(boolean simulated);

    /** The subnet with these members, known or new. With no members it is the first that is known, if any is. */
    Subnet remember(boolean simulated, Set<PortId> members);

    /** Moves an old file to where the user can still find it. */
    void retire(Path file);

    /** Marks a point between two changes on the disk. Tests stop there. */
    void step();
}
