package org.ibscope.certify.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/**
 * What a burn-in asks of the cables.
 *
 * @param options those of the checks that were given, but for the window and the thresholds. A file is there by its name
 * @param thresholds the checks' own, and those that the user has set for counters
 * @param checks the ids of the checks that decide a cable's verdict
 */
record Criteria(Map<String, String> options, List<String> thresholds, List<String> checks) {
    static Criteria of(Settings settings, Snapshot prepared, Health health) {
        Map<String, String> options = new TreeMap<>();
        settings.values().forEach((name, values) -> {
            if (!values.isEmpty() && !name.equals(Collector.WINDOW.name()) && !name.equals("threshold")) {
                Stream<String> texts = settings.paths().containsKey(name)
                        ? settings.files(name).stream().map(file -> String.valueOf(file.getFileName()))
                        : values.stream();
                options.put(name, texts.collect(Collectors.joining(", ")));
            }
        });
        List<String> checks = health.traits().entrySet().stream()
                .filter(check ->
                        CableJudge.isOfCables(check.getValue()) && CheckOptions.includes(prepared, check.getKey()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        List<Threshold> declared = health.thresholds();
        return new Criteria(
                options,
                Stream.concat(
                                declared.stream()
                                        .map(each -> new Threshold(each.name(), each.in(prepared), "").toString()),
                                settings.get("threshold").stream()
                                        .filter(text -> declared.stream()
                                                .allMatch(
                                                        each -> each.parse(text).isEmpty())))
                        .toList(),
                checks);
    }

    boolean hasPlan() {
        return options.containsKey("plan");
    }

    /** What it has that others lack, and the reverse. */
    List<String> differences(Criteria other) {
        Set<String> own = terms(), theirs = other.terms();
        return Stream.concat(
                        theirs.stream().filter(term -> !own.contains(term)).map(term -> "had " + term),
                        own.stream().filter(term -> !theirs.contains(term)).map(term -> "did not have " + term))
                .toList();
    }

    private Set<String> terms() {
        Set<String> terms = new LinkedHashSet<>(thresholds);
        options.forEach((name, value) -> terms.add("--" + name + " " + value));
        checks.forEach(check -> terms.add("the check " + check));
        return terms;
    }

    Json json() {
        Json given = Json.object();
        options.forEach(given::put);
        return Json.object().put("options", given).put("thresholds", thresholds).put("checks", checks);
    }

    static Criteria read(JsonInput saved) {
        JsonInput given = saved.get("options");
        return new Criteria(
                given.names().stream()
                        .collect(Collectors.toMap(
                                name -> name, name -> given.get(name).text())),
                saved.get("thresholds").items().map(JsonInput::text).toList(),
                saved.get("checks").items().map(JsonInput::text).toList());
    }
}
