package org.ibscope.health.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Outcome;

/** Holds a run to what the user named: a check in --only, a plan, a window. If that is not judged, the run does not pass. */
final class NamedByUser {
    private NamedByUser() {}

    static List<Outcome> require(
            List<Outcome> outcomes,
            List<RegisteredCheck> checks,
            List<RegisteredCollector> collectors,
            Snapshot snapshot) {
        Set<String> idle = outcomes.stream()
                .filter(outcome -> outcome.status() == Status.SKIPPED)
                .map(Outcome::id)
                .collect(Collectors.toSet());
        Predicate<String> isChosen = id -> CheckOptions.includes(snapshot, id);
        Set<String> required = new HashSet<>();
        checks.stream()
                .filter(check -> isChosen.test(check.id())
                        && (!snapshot.settings("only").isEmpty()
                                || check.declared().options().stream().anyMatch(option -> isGiven(option, snapshot))))
                .forEach(check -> required.add(check.id()));
        // Several checks may use one option. A window is judged if the counters are, though no device tells its BER.
        collectors.stream()
                .flatMap(collector -> collector.declared().options().stream())
                .filter(option -> isGiven(option, snapshot))
                .distinct()
                .map(option -> checks.stream()
                        .filter(check -> collectors.stream()
                                .anyMatch(collector -> check.declared()
                                                .traits()
                                                .needs()
                                                .contains(collector.name())
                                        && collector.declared().options().contains(option)))
                        .map(RegisteredCheck::id)
                        .toList())
                .filter(idle::containsAll)
                .forEach(users -> required.addAll(
                        users.stream().anyMatch(isChosen)
                                ? users.stream().filter(isChosen).toList()
                                : users));
        return outcomes.stream()
                .map(outcome -> required.contains(outcome.id()) ? outcome.required() : outcome)
                .toList();
    }

    private static boolean isGiven(Setting option, Snapshot snapshot) {
        return option.in(snapshot).isPresent()
                && !snapshot.settings().inherited().contains(option.name());
    }
}
