package org.ibscope.monitor.internal.watch;

import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.watch.OpenFinding;

/** A warning or an error from the sweep that first has it until it closes. Times are nanoseconds since 1970. */
final class TrackedFinding {
    final String check;

    /** It is unique, and also serves as the finding's id. */
    final long firstSeen;

    final Set<PortId> firstPorts;

    Finding finding;

    /** The wording that alerts carry, which must not change with each sweep's figures. */
    Finding first;

    /** What its last event said, so that its closing can be paired with that. */
    Finding announced;

    /** 0 while it waits for a second reading. */
    long opened;

    /** The last sweep that had it, or in which it was unknown. */
    long seen;

    /** The last sweep that had it. For one from an earlier run, the start of this run. */
    long found;

    /** The last sweep in which its check was running. */
    long checkSeen;

    boolean isUnknown;

    /** Whether another open finding stands for it. */
    boolean isCovered;

    TrackedFinding(String check, Finding finding, long firstSeen) {
        this.check = check;
        this.finding = finding;
        this.first = finding;
        this.announced = finding;
        this.firstSeen = firstSeen;
        firstPorts = Set.copyOf(finding.ports());
    }

    /** Returns whether more than its wording has changed. */
    boolean update(Finding latest, long now) {
        boolean differs = latest.severity() != first.severity()
                || !Set.copyOf(latest.ports()).equals(Set.copyOf(first.ports()));
        finding = latest;
        first = differs || opened == 0 ? latest : first;
        seen = now;
        checkSeen = now;
        found = now;
        isUnknown = false;
        isCovered = false;
        return differs;
    }

    /** Ports come and go with each sweep in some findings, so only twice or half as many are news. */
    boolean hasOutgrownItsEvent() {
        int now = finding.ports().size(), then = announced.ports().size();
        return finding.severity() != announced.severity() || (now != then && (now >= 2 * then || then >= 2 * now));
    }

    boolean standsFor(TrackedFinding other) {
        return (check.equals(other.check)
                        ? finding.subject().equals(other.finding.subject())
                        : finding.explains().contains(other.check))
                && Set.copyOf(finding.ports()).containsAll(other.finding.ports());
    }

    OpenFinding asOpen() {
        return new OpenFinding(
                firstSeen, check, finding, first, CableTracker.instant(opened), CableTracker.instant(seen), isUnknown);
    }
}
