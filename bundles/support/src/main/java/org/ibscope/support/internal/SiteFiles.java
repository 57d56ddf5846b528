package org.ibscope.support.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.names.NamingFile;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.CheckOptions;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/**
 * The site's settings and events, as a bundle holds them. Each file is written anew from what was understood, and none is copied.
 *
 * @param report that of the live check
 * @param checks the ids of all checks
 */
record SiteFiles(
        Settings settings,
        NodeNames names,
        List<NamingFile> kinds,
        List<Setting> declared,
        Optional<JsonInput> report,
        List<Event> events,
        Set<String> checks) {
    private static final String ACCEPT = "accept", NAME_MAP = "node-name-map";

    /** Refuses, before the scan, a file that could only be copied. */
    static void requireKnown(Settings settings, List<NamingFile> kinds) {
        settings.values().keySet().stream()
                .filter(option -> !option.equals(ACCEPT)
                        && !settings.paths().getOrDefault(option, List.of()).isEmpty())
                .forEach(option -> kind(option, kinds));
    }

    private static NamingFile kind(String option, List<NamingFile> kinds) {
        return kinds.stream()
                .filter(kind -> kind.option().equals(option))
                .findFirst()
                .orElseThrow(
                        () -> new InputException("a bundle cannot hold the file of --" + option + "; leave that out"));
    }

    /** Returns the options that go with the files, each with its values. */
    Map<String, List<String>> write(Path folder, Pseudonyms pseudonyms) {
        Map<String, List<String>> options = new TreeMap<>(settings.values());
        options.put(
                CheckOptions.INHERITED, settings.inherited().stream().sorted().toList());
        declared.stream()
                .filter(option -> !settings.paths().containsKey(option.name()))
                .forEach(option -> options.computeIfPresent(
                        option.name(),
                        (name, values) -> values.stream()
                                .map(value -> isFreeText(option, value) ? pseudonyms.name(value) : value)
                                .toList()));
        settings.paths().forEach((option, files) -> {
            List<String> written = new ArrayList<>();
            for (Path file : option.equals(ACCEPT) ? List.<Path>of() : files) {
                written.add(write(
                        folder,
                        option + "-" + (written.size() + 1),
                        kind(option, kinds).renamed(file, pseudonyms::name)));
            }
            options.put(option, written);
        });
        if (!settings.files(ACCEPT).isEmpty() && report.isPresent()) {
            options.put(
                    ACCEPT,
                    List.of(write(
                            folder, "accepted.json", accepted(report.get()).line())));
        }
        if (!names.all().isEmpty()) {
            options.put(
                    NAME_MAP,
                    List.of(write(
                            folder,
                            NAME_MAP,
                            lines(new TreeMap<>(names.all())
                                    .entrySet().stream()
                                            .map(each -> each.getKey() + " \""
                                                    + pseudonyms
                                                            .name(each.getValue())
                                                            .replace('"', '\'') + "\"")))));
        }
        write(
                folder,
                "events.jsonl",
                lines(events.stream()
                        .map(event -> event(event, pseudonyms).json().line())));
        return options;
    }

    /** A vendor's option may take a host or a site. One that takes a rate, a release or the like refuses another letter. */
    static boolean isFreeText(Setting option, String value) {
        try {
            option.validate(value + "z");
            return !value.matches("[-+]?[\\d.]*([eE][-+]?\\d+)?") || value.matches(".*\\..*\\..*");
        } catch (InputException e) {
            return false;
        }
    }

    /** What --accept has accepted, by ports, in the form of an earlier report. */
    private static Json accepted(JsonInput report) {
        return Json.object()
                .put(
                        "findings",
                        report.get("accepted")
                                .items()
                                .map(finding -> Json.object()
                                        .put("check", finding.get("check").text())
                                        .put("severity", finding.get("severity").text())
                                        .put("message", "")
                                        .put(
                                                "ports",
                                                finding.get("ports")
                                                        .items()
                                                        .map(Saved::portId)
                                                        .map(Saved::port))));
    }

    /** A message may hold anything, such as a name that is long gone. Only the check in front of it stays. */
    private Event event(Event event, Pseudonyms pseudonyms) {
        String[] parts = event.message().split(": ", 2);
        return new Event(
                event.time(),
                event.type(),
                parts.length == 2 && checks.contains(parts[0])
                        ? parts[0] + ": " + pseudonyms.numbered("text", parts[1])
                        : pseudonyms.numbered("text", event.message()),
                event.ports().stream()
                        .map(port -> new Event.Place(
                                port.id(),
                                Optional.ofNullable(port.description())
                                        .map(pseudonyms::name)
                                        .orElse(null)))
                        .toList(),
                pseudonyms.name(event.subnet()),
                event.alert());
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> line + "\n").collect(Collectors.joining());
    }

    static String write(Path folder, String name, String text) {
        UserFiles.write(folder.resolve(name), text.getBytes(UTF_8));
        return name;
    }
}
