package org.ibscope.discovery;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Collector;

/** Which collectors are to run for a snapshot. Immutable. */
public final class Needs {
    private final Set<String> required;
    private final Rule rule;

    private interface Rule {
        boolean includes(String name, Set<String> serves, boolean measures);
    }

    private Needs(Set<String> required, Rule rule) {
        this.required = required;
        this.rule = rule;
    }

    /** The collectors of these names; with none, the fabric alone. One that no running bundle has is a gap. */
    public static Needs of(String... collectors) {
        Set<String> names = Set.of(collectors);
        return new Needs(names, (name, serves, measures) -> names.contains(name));
    }

    public static Needs everything() {
        return new Needs(Set.of(), (name, serves, measures) -> true);
    }

    /** Those that declare a quantity. */
    public static Needs quantities() {
        return new Needs(Set.of(), (name, serves, measures) -> measures);
    }

    /**
     * Those that serve a chosen check, or that always run.
     *
     * @param named the collectors that the chosen checks name themselves
     */
    public static Needs ofChecks(Predicate<String> isChosen, Set<String> named) {
        return new Needs(
                Set.of(),
                (name, serves, measures) -> named.contains(name)
                        || serves.isEmpty()
                        || (!serves.equals(Collector.WHEN_NEEDED)
                                && serves.stream().anyMatch(isChosen)));
    }

    public Needs and(Needs other) {
        return new Needs(
                Stream.concat(required.stream(), other.required.stream()).collect(Collectors.toUnmodifiableSet()),
                (name, serves, measures) -> includes(name, serves, measures) || other.includes(name, serves, measures));
    }

    /** Whether a collector runs, by its name, the checks that it serves, and whether it declares a quantity. */
    public boolean includes(String name, Set<String> serves, boolean measures) {
        return rule.includes(name, serves, measures);
    }

    /** The collectors that must be there. */
    public Set<String> required() {
        return required;
    }
}
