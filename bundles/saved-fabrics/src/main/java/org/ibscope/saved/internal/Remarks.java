package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;

/** What several readers have to say about a file. */
final class Remarks {
    private Remarks() {}

    static Gap cutShort(Path file, int line) {
        return new Gap(List.of(), file + " breaks off at line " + line, "Copy the file again.");
    }

    /** These formats have too little of a port for the check of its state. */
    static Snapshot withInactive(Snapshot snapshot, Set<PortId> ports) {
        return ports.isEmpty()
                ? snapshot
                : snapshot.withNote("The file shows " + Text.count(ports.size(), "link") + " that "
                        + (ports.size() == 1 ? "is" : "are") + " up but not Active, at "
                        + Text.some(ports.stream()
                                .sorted()
                                .map(snapshot.fabric()::name)
                                .toList()) + ".");
    }
}
