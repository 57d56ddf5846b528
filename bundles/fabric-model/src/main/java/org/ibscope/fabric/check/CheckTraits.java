package org.ibscope.fabric.check;

import java.util.List;
import java.util.Set;

/**
 * What others may know of a check: its {@link Finds}, and the collectors that it needs.
 *
 * @param kinds empty if it declares none
 * @param counts whether it judges counts, so that a finding of severity info is about errors that have stopped
 */
public record CheckTraits(
        Set<Finds.Kind> kinds,
        Finds.Harm harm,
        Set<Finds.Harm> causes,
        boolean onHost,
        Set<String> needs,
        boolean counts) {
    /** Those of a check that is not registered. */
    public static final CheckTraits UNKNOWN =
            new CheckTraits(Set.of(), Finds.Harm.UNKNOWN, Set.of(), true, Set.of(), false);

    public static CheckTraits of(Check check) {
        Finds finds = check.getClass().getAnnotation(Finds.class);
        Set<String> needs = Set.copyOf(check.needs());
        return finds == null
                ? new CheckTraits(Set.of(), Finds.Harm.UNKNOWN, Set.of(), true, needs, false)
                : new CheckTraits(
                        Set.copyOf(List.of(finds.kind())),
                        finds.harm(),
                        Set.copyOf(List.of(finds.causes())),
                        finds.onHost(),
                        needs,
                        finds.harm() == Finds.Harm.ERRORS && check.opensAtOnce());
    }

    /** A check that declares no kind may find faults of any. */
    public boolean mayFind(Finds.Kind kind) {
        return kinds.isEmpty() || kinds.contains(kind);
    }
}
