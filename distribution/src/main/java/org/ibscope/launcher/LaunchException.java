package org.ibscope.launcher;

/** A failure to start, which is shown as its message alone. */
final class LaunchException extends Exception {
    private static final long serialVersionUID = 1;

    final int status;

    LaunchException(int status, String message) {
        super(message);
        this.status = status;
    }
}
