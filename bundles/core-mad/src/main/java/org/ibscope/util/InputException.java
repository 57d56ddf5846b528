package org.ibscope.util;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An argument or a file that cannot be used. */
public class InputException extends IbException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A fault in one line of a file. Lines count from 1. */
    public static InputException at(Path file, int line, @Nullable String cause) {
        return new InputException(file + ", line " + line + ": " + cause);
    }
}
