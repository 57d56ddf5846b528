package org.ibscope.phy.internal.checks;

import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;

/**
 * One thing that is wrong at an end of a cable.
 *
 * @param advice empty if it follows from another symptom
 * @param action for a work order, as {@link Finding#withAction} takes it
 */
record Symptom(Severity severity, String text, String advice, String action) {
    static final String CLEAN = "Clean and reseat {} at both ends, and replace it if the fault stays.";

    Symptom(Severity severity, String text, String advice) {
        this(severity, text, advice, CLEAN);
    }
}
