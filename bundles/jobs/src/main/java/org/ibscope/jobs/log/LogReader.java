package org.ibscope.jobs.log;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Knows the messages of one communication library. Register one, and explain --log uses it. It keeps no state. */
@ConsumerType
public interface LogReader {
    /** The library's, such as "NCCL". */
    String name();

    /** ASCII texts of 7 characters or more. Only lines that hold one are read, so the rarer they are, the faster it goes. */
    List<String> markers();

    /** What a line says. It may have any prefix, and may be another reader's. */
    List<LogEntry> read(String line);
}
