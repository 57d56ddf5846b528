package org.ibscope.capture;

import java.nio.file.Path;

/** Records on behalf of a command, as --record does. */
public interface Recordings {
    /** Writes the MADs of all sessions that are opened and closed within {@code work}. */
    void record(Path file, Runnable work);
}
