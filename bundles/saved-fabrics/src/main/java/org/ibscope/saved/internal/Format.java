package org.ibscope.saved.internal;

import org.ibscope.fabric.check.Snapshot;

/** The reading of one file, a line at a time. The lines come stripped. */
interface Format {
    /** Whether a line shows that a file is in this format. */
    boolean recognizes(String line);

    /** The caller adds the file and the line to an InputException. */
    void take(String line, int number);

    Snapshot end();
}
