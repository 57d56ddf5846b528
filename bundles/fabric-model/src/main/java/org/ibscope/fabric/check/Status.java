package org.ibscope.fabric.check;

import java.util.Locale;

/** What a check came to, worst first. No check chooses its own. */
public enum Status {
    /** A subject has a fault. */
    FAILED,
    /** No fault was found, but something that should have been judged was not. */
    UNPROVEN,
    /** Some subjects were judged and are sound, and the rest are exempt. */
    PASSED,
    /** Nothing was judged, and the user asked for nothing that needs it. */
    SKIPPED;

    /** {@code isRequired} says that the user asked for something that needs this check. */
    public static Status of(boolean hasFault, Coverage coverage, boolean isRequired) {
        if (hasFault) {
            return FAILED;
        }
        if (!coverage.isWhole()) {
            return UNPROVEN;
        }
        return !coverage.judged().isEmpty() ? PASSED : isRequired ? UNPROVEN : SKIPPED;
    }

    /** As in JSON, in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
