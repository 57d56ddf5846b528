package org.ibscope.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Where one run of a command reads and writes.
 *
 * @param outIsTerminal whether a person watches {@code out}
 * @param errIsTerminal whether a person watches {@code err}
 */
public record Streams(
        InputStream in,
        OutputStream out,
        OutputStream err,
        Path workingDirectory,
        boolean outIsTerminal,
        boolean errIsTerminal) {}
