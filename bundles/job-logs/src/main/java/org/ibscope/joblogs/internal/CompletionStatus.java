package org.ibscope.joblogs.internal;

import java.util.Locale;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.jspecify.annotations.Nullable;

/** What the errors and events of the verbs API say about a fault. */
record CompletionStatus(Kind kind, String words) {
    /** By the number of a work completion's status. */
    static CompletionStatus of(int status) {
        return switch (status) {
            case 12 -> new CompletionStatus(Kind.NO_ANSWER, "retries ran out");
            case 5 -> new CompletionStatus(Kind.FLUSH, "flush");
            case 1 -> ofHost("local length error");
            case 2 -> ofHost("local QP operation error");
            case 4 -> ofHost("local protection error");
            case 6 -> ofHost("memory window bind error");
            case 8 -> ofHost("local access error");
            case 9 -> ofHost("remote invalid request error");
            case 10 -> ofHost("remote access error");
            case 11 -> ofHost("remote operation error");
            case 13 -> ofHost("receiver not ready");
            default -> new CompletionStatus(Kind.OTHER_ERROR, "completion status " + status);
        };
    }

    /** By the words of UCX or of libibverbs. */
    static CompletionStatus of(String text) {
        String words = text.strip().toLowerCase(Locale.ROOT);
        if (words.contains("transport retry")) {
            return of(12);
        }
        if (words.contains("flush")) {
            return of(5);
        }
        if (words.contains("local protection")) {
            return of(4);
        }
        if (words.contains("rnr")) {
            return of(13);
        }
        return words.matches("(local|remote (access|invalid|op)|invalid request|memory).*")
                ? ofHost(words)
                : new CompletionStatus(Kind.OTHER_ERROR, words);
    }

    /** By an asynchronous event's words. Most events are routine, and give null. */
    static @Nullable CompletionStatus ofEvent(String text) {
        String words = text.toLowerCase(Locale.ROOT);
        if (words.contains("port error")) {
            return new CompletionStatus(Kind.PORT_FAILED, "its port went down");
        }
        if (words.contains("local catastrophic") || words.contains("device fatal")) {
            return new CompletionStatus(Kind.PORT_FAILED, "the adapter had a fatal error");
        }
        if (words.contains("access violation") || words.contains("invalid request")) {
            return ofHost("work queue access error");
        }
        return words.contains("catastrophic") || words.contains("cq error")
                ? new CompletionStatus(Kind.OTHER_ERROR, "queue error")
                : null;
    }

    private static CompletionStatus ofHost(String words) {
        return new CompletionStatus(Kind.HOST_ERROR, words);
    }
}
