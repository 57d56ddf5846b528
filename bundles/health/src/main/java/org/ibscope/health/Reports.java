package org.ibscope.health;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/**
 * A run's report of each subnet. Only outputs join them.
 *
 * @param bySubnet by the subnets' names, that of the default port first. A saved fabric's name is empty
 */
public record Reports(Map<String, Report> bySubnet) {
    /** The members of a report's JSON that add up over subnets. */
    public static final Set<String> ADDED =
            Set.of("fabric", "switches", "cas", "routers", "cables", "paths", "coverage", "judged", "of");

    /** What the user named, such as a plan, is judged if any subnet has judged it. */
    public Reports {
        Set<String> judged = bySubnet.values().stream()
                .flatMap(report -> report.outcomes().stream())
                .filter(outcome ->
                        outcome.failed() || !outcome.coverage().judged().isEmpty())
                .map(Outcome::id)
                .collect(Collectors.toSet());
        Map<String, Report> all = new LinkedHashMap<>(bySubnet);
        all.replaceAll((name, report) -> new Report(
                report.snapshot(),
                report.outcomes().stream()
                        .map(outcome -> judged.contains(outcome.id()) ? outcome.optional() : outcome)
                        .toList()));
        bySubnet = Collections.unmodifiableMap(all);
    }

    public static Reports of(Report only) {
        return new Reports(Map.of("", only));
    }

    public Collection<Report> all() {
        return bySubnet.values();
    }

    public boolean areSeveral() {
        return bySubnet.size() > 1;
    }

    /** The same with each report changed. */
    public Reports map(UnaryOperator<Report> change) {
        Map<String, Report> changed = new LinkedHashMap<>(bySubnet);
        changed.replaceAll((name, report) -> change.apply(report));
        return new Reports(changed);
    }

    /** All outcomes, with the gaps of all subnets and no fabric: enough to count by. */
    private Report pooled() {
        return new Report(
                Snapshot.of(new FabricBuilder().build())
                        .withGaps(all().stream()
                                .flatMap(report -> report.snapshot().gaps().stream())
                                .toList()),
                all().stream().flatMap(report -> report.outcomes().stream()).toList());
    }

    public int exitStatus() {
        return pooled().exitStatus();
    }

    /** "1 warning in 2 subnets: compute and storage", or the verdict of the only one. */
    public String verdict() {
        return areSeveral()
                ? pooled().summary() + " in " + bySubnet.size() + " subnets: "
                        + Text.all(List.copyOf(bySubnet.keySet()))
                : all().iterator().next().verdict();
    }

    /** The whole of {@code check --json}. */
    public Json json() {
        return json((name, report) -> report.json());
    }

    /** Joins the JSON that each subnet has by itself, and gives each check once. */
    public Json json(BiFunction<String, Report, Json> own) {
        Map<String, Json> parts = new LinkedHashMap<>();
        bySubnet.forEach((name, report) -> parts.put(name, own.apply(name, report)));
        return Json.ofSubnets(parts, ADDED)
                .put(
                        "checks",
                        pooled().outcomes().stream().map(Outcome::id).distinct().map(this::check))
                .put("subnets", bySubnet.entrySet().stream().map(each -> subnet(each.getKey(), each.getValue())));
    }

    /** It has the status of its worst subnet. */
    private Json check(String id) {
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        bySubnet.forEach((name, report) -> report.outcomes().stream()
                .filter(outcome -> outcome.id().equals(id))
                .forEach(outcome -> outcomes.putIfAbsent(name, outcome)));
        Map<String, Json> parts = new LinkedHashMap<>();
        outcomes.entrySet().stream()
                .sorted(Comparator.comparing(each -> each.getValue().status()))
                .forEach(each -> parts.put(
                        each.getKey(),
                        each.getValue()
                                .json(requireNonNull(bySubnet.get(each.getKey()))
                                        .snapshot()
                                        .fabric())));
        return Json.ofSubnets(parts, ADDED);
    }

    private Json subnet(String name, Report report) {
        Json json = Json.object()
                .put("name", name.isEmpty() ? null : name)
                .put("localPort", report.localPort())
                .put("complete", report.snapshot().complete())
                .put("verdict", report.verdict());
        return areSeveral()
                ? json.put(
                        "checks",
                        report.outcomes().stream()
                                .map(outcome -> outcome.json(report.snapshot().fabric())))
                : json;
    }
}
