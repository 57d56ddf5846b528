package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.Gap;

/** What several readers have to say about a file. */
final class Remarks {
    private Remarks() {}

    static Gap cutShort(Path file, int line) {
        return new Gap(List.of(), file + " breaks off at line " + line, "Copy the file again.");
    }
}
