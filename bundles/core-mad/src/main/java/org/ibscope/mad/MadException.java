package org.ibscope.mad;

import org.ibscope.util.IbException;

/** A request that did not succeed. */
public final class MadException extends IbException {
    private static final long serialVersionUID = 1;

    /** Why it failed. */
    public enum Kind {
        /** Nothing came back. A wrong M_Key or SM_Key looks the same. */
        NO_ANSWER,
        /** The agent answered with an error status, stayed busy, or kept redirecting. */
        STATUS,
        /** The answer is too short, too long, or about something else. */
        MALFORMED,
        /** It is a write, and the write gate is closed. Nothing was sent. */
        FORBIDDEN,
        /** The local port would not send it. */
        NOT_SENT,
        /** The caller was interrupted, the session's deadline passed, or the session or its port was closed. */
        CANCELLED
    }

    private final Kind kind;
    private final int status;

    public MadException(Kind kind, int status, String message) {
        super(message);
        this.kind = kind;
        this.status = status;
    }

    /** What to throw in place of an InterruptedException. It sets the thread's interrupt flag again. */
    public static MadException interrupted() {
        Thread.currentThread().interrupt();
        return new MadException(Kind.CANCELLED, 0, "Interrupted");
    }

    /** For a caller that carries on after a failure: a cancellation must still end it. */
    public static void rethrowIfCancelled(Throwable failure) {
        if (failure instanceof MadException known && known.kind == Kind.CANCELLED) {
            throw known;
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The status in the answer, or 0 if there was none. */
    public int status() {
        return status;
    }
}
