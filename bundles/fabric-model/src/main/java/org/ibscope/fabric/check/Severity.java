package org.ibscope.fabric.check;

import java.util.Locale;

/** How bad a finding is, mildest first. A warning or an error makes the exit status 1. */
public enum Severity {
    INFO,
    WARNING,
    ERROR;

    /** As in JSON, in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
