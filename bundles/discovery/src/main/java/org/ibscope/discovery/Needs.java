package org.ibscope.discovery;

import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which collectors are to run for a snapshot.
 *
 * @param required those that must be there
 * @param rule says whether one runs, by its name and whether it declares a quantity
 */
public record Needs(Set<String> required, BiPredicate<String, Boolean> rule) {
    /** The collectors of these names; with none, the fabric alone. One that no running bundle has is a gap. */
    public static Needs of(String... collectors) {
        Set<String> names = Set.of(collectors);
        return new Needs(names, (name, measures) -> names.contains(name));
    }

    /** Those of these names that a running bundle has. */
    public static Needs ifThere(Set<String> collectors) {
        return new Needs(Set.of(), (name, measures) -> collectors.contains(name));
    }

    public static Needs everything() {
        return allBut(Set.of());
    }

    public static Needs allBut(Set<String> collectors) {
        return new Needs(Set.of(), (name, measures) -> !collectors.contains(name));
    }

    /** Those that declare a quantity. */
    public static Needs quantities() {
        return new Needs(Set.of(), (name, measures) -> measures);
    }

    public Needs and(Needs other) {
        return new Needs(
                Stream.concat(required.stream(), other.required.stream()).collect(Collectors.toUnmodifiableSet()),
                rule.or(other.rule));
    }
}
