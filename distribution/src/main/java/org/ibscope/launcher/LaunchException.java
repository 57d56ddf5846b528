package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** A failure to start, which is shown as its message alone. */
final class LaunchException extends Exception {
    private static final long serialVersionUID = 1;

    final int status;

    LaunchException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Why a file could not be used, without its name. */
    static String cause(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
        return reason == null ? e.toString() : reason.toLowerCase(Locale.ROOT);
    }
}
