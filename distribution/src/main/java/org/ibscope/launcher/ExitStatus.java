package org.ibscope.launcher;

/** The launcher's own exit statuses. docs/commands.md has those of the commands, which agree with them. */
final class ExitStatus {
    /** A change of the bundles did not take effect. */
    static final int FAILED = 1;

    /** An option, a file or the output cannot be used. */
    static final int BAD_INPUT = 2;

    /** The installation, the service or the fabric cannot be reached. */
    static final int CANNOT_RUN = 3;

    static final int INTERRUPTED = 130, PIPE_CLOSED = 141;

    private ExitStatus() {}
}
