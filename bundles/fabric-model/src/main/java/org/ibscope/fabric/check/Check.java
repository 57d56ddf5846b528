package org.ibscope.fabric.check;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** Judges a snapshot, and does nothing else. Register it as a service, and mark it with {@link Finds}. */
@ConsumerType
public interface Check {
    /** A stable name in lower case with dashes, such as {@code link-speed}. */
    String id();

    /** Why this snapshot has nothing for it. If there is a reason, {@link #run} and {@link #coverage} are not called. */
    default Optional<String> reasonToSkip(Snapshot snapshot) {
        return Optional.empty();
    }

    /**
     * What it judged, and what it could not. It passes only if some subjects were judged and none is missing. By default its
     * one subject is the subnet. The runner adds what the scan and this check's collectors could not read.
     */
    default Coverage coverage(Snapshot snapshot) {
        return Coverage.ofSubnet(Evidence.JUDGED);
    }

    /** Among findings of one severity, those of a check with a higher priority come first. A cause ranks above its effects. */
    default int priority() {
        return 0;
    }

    /** The names of the collectors whose data it judges, such as {@code counters}. They run whenever it does. */
    default Set<String> needs() {
        return Set.of();
    }

    /** Its own options. */
    default List<Setting> options() {
        return List.of();
    }

    /** The limits that {@code --threshold} may change. */
    default List<Threshold> thresholds() {
        return List.of();
    }

    /**
     * Whether serve opens its findings at once. By default it waits for a second sweep, so that a link in training is no
     * finding. What a counter shows has happened already, and may not show twice.
     */
    default boolean opensAtOnce() {
        return false;
    }

    /** Whether serve closes its findings as soon as they are gone. By default it waits for --hold, in case they come back. */
    default boolean closesAtOnce() {
        return false;
    }

    /** How long it may run. After that it is interrupted, and the run is incomplete. */
    default Duration deadline() {
        return Duration.ofSeconds(30);
    }

    /** The worst first. Only the first 10,000 are kept. */
    List<Finding> run(Snapshot snapshot);
}
