package org.ibscope.certify.internal;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;

/** What a cable or a whole burn-in came to, the worst first. */
enum Verdict {
    FAIL(IbCommand.FINDINGS),
    UNPROVEN(IbCommand.INCOMPLETE),
    PASS(IbCommand.CLEAN);

    final int exitStatus;

    Verdict(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    static Verdict of(Stream<Reason> reasons) {
        return reasons.map(Reason::verdict).min(Comparator.naturalOrder()).orElse(PASS);
    }

    static Verdict parse(String text) {
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
