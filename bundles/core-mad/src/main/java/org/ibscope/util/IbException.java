package org.ibscope.util;

/** A failure that is shown to the user as its message alone, so the message says what failed and what to try. */
public class IbException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public IbException(String message) {
        super(message);
    }

    public IbException(String message, Throwable cause) {
        super(message, cause);
    }
}
