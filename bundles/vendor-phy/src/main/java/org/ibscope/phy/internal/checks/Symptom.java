package org.ibscope.phy.internal.checks;

import org.ibscope.fabric.check.Severity;

/**
 * One thing that is wrong at an end of a cable.
 *
 * @param advice empty if it follows from another symptom
 */
record Symptom(Severity severity, String text, String advice) {}
