package org.ibscope.fabric.check;

import java.time.Duration;

/**
 * What a check had to go by for one of its subjects. It does not say whether the subject is sound: the findings do.
 *
 * @param reason why it was not judged. It names no subject, since those with one reason are listed together
 * @param advice what to do so that it can be judged, or empty
 * @param needs how long a measurement would prove it, if that is all it lacks; or zero
 * @param isStuck whether its counters were seen to stand still. One reading cannot see that, so it cannot clear it
 */
public record Evidence(Kind kind, String reason, String advice, Duration needs, boolean isStuck) {
    public enum Kind {
        EXEMPT,
        JUDGED,
        MISSING
    }

    /** There was enough to show the fault, had it been there. */
    public static final Evidence JUDGED = new Evidence(Kind.JUDGED, "", "", Duration.ZERO);

    public Evidence(Kind kind, String reason, String advice, Duration needs) {
        this(kind, reason, advice, needs, false);
    }

    /** It cannot have this fault, or its model is known to lack the attribute. Silence never shows that. */
    public static Evidence exempt(String reason) {
        return new Evidence(Kind.EXEMPT, reason, "", Duration.ZERO);
    }

    /** It should have been judged, and was not. That keeps the check from passing. */
    public static Evidence missing(String reason, String advice) {
        return new Evidence(Kind.MISSING, reason, advice, Duration.ZERO);
    }

    /** The same where counters stand still that should move. */
    public static Evidence stuck(String reason, String advice) {
        return new Evidence(Kind.MISSING, reason, advice, Duration.ZERO, true);
    }

    /** The same where only a longer measurement is missing. */
    public static Evidence tooShort(String reason, Duration needs) {
        return new Evidence(Kind.MISSING, reason, "", needs);
    }

    /** That of a subject with two parts, such as a cable's ends. It is missing if either is, and exempt only if both are. */
    public Evidence and(Evidence other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind) > 0 ? this : other;
        }
        // What no waiting can supply is the one to tell.
        return needs.isZero() || (!other.needs.isZero() && needs.compareTo(other.needs) >= 0) ? this : other;
    }
}
