package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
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

    /** The worst that its events have said since it last eased. */
    private Severity gravest = Severity.INFO;

    private int mostPorts;

    /** When it last was that grave, and last had over half that many ports; 0 before its first look. */
    private long gravestSeen, mostSeen;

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

    /**
     * Returns whether it is now news, and then takes it as announced. The severity and the ports of a steady fault may go up and down
     * with each sweep. So it is news at once only if it is graver than its events have said, or has twice as many ports. That it is
     * milder, or has half as many, is news once it has lasted.
     */
    boolean announceIfChanged(Duration lasting, long now) {
        gravest = Collections.max(List.of(gravest, announced.severity()));
        mostPorts = Math.max(mostPorts, announced.ports().size());
        int ports = finding.ports().size();
        boolean isWorse = finding.severity().compareTo(gravest) > 0 || (ports > mostPorts && ports >= 2 * mostPorts);
        gravestSeen = isWorse || gravestSeen == 0 || finding.severity() == gravest ? now : gravestSeen;
        mostSeen = isWorse || mostSeen == 0 || ports >= mostPorts || mostPorts < 2 * ports ? now : mostSeen;
        boolean hasEased = now - Math.min(gravestSeen, mostSeen) > lasting.toNanos();
        if (hasEased) {
            gravest = finding.severity();
            mostPorts = ports;
            gravestSeen = now;
            mostSeen = now;
        }
        announced = isWorse || hasEased ? finding : announced;
        return isWorse || hasEased;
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
