package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Snapshot;

/** The reading of one file, a line at a time. The lines come stripped. */
interface LineParser {
    /** Whether a line shows that a file is in this format. */
    boolean recognizes(String line);

    /** The caller adds the file and the line to an InputException. */
    void take(String line, int number);

    Snapshot end();

    /** For a file that ends within a line or a section. */
    static Gap cutShort(Path file, int line) {
        return new Gap(List.of(), file + " breaks off at line " + line, "Copy the file again.");
    }
}
