package org.ibscope.health.internal;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** The findings that a site has decided to live with. */
final class AcceptedFindings {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|([^\\s,;]+)");

    private static final Pattern UNTIL = Pattern.compile("(?i)(until|expires)([=:]|$| )");

    /** A line of a text file. With no node it takes the whole check, and with no port the whole node. */
    private record Rule(String check, @Nullable String node, int port, Instant until, String line) {}

    /** A finding of an earlier report. It covers one at the same ports, or at some of them, that is no worse. */
    private record Earlier(Severity severity, String message, Set<PortId> ports) {}

    private final List<Rule> rules = new ArrayList<>();
    private final Map<String, List<Earlier>> earlier = new HashMap<>();
    /** By the check, and the next time at which a line expires. */
    private final Map<List<?>, Index> indexes = new ConcurrentHashMap<>();

    private final NavigableSet<Instant> expiries = new TreeSet<>();

    /** @param checks the ids that a line may name */
    AcceptedFindings(List<Path> files, Consumer<String> checks) {
        for (Path file : files) {
            String text = UserFiles.text(UserFiles.read(file));
            if (JsonInput.isObject(text)) {
                JsonInput report = JsonInput.parse(file, text);
                Stream.concat(
                                report.get("findings").items(),
                                report.get("accepted").optional().stream().flatMap(JsonInput::items))
                        .forEach(this::add);
            } else {
                UserFiles.eachLine(file, text, line -> add(line, checks));
            }
        }
    }

    static Optional<AcceptedFindings> of(Snapshot snapshot) {
        return snapshot.settings().parsed("accept", AcceptedFindings.class);
    }

    private void add(JsonInput finding) {
        earlier.computeIfAbsent(finding.get("check").text(), unused -> new ArrayList<>())
                .add(new Earlier(
                        finding.get("severity").text(name -> Severity.valueOf(name.toUpperCase(Locale.ROOT))),
                        finding.get("message").text(),
                        finding.get("ports").items().map(Saved::portId).collect(Collectors.toSet())));
    }

    private void add(String line, Consumer<String> checks) {
        List<String> all = WORD.matcher(line.replace('\u201c', '"').replace('\u201d', '"'))
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .map(word -> word.group(word.group(1) != null ? 1 : 2))
                // As reports write it: leaf0 port 4.
                .filter(word -> !word.equalsIgnoreCase("port"))
                .toList();
        List<String> words =
                all.stream().takeWhile(word -> !UNTIL.matcher(word).lookingAt()).toList();
        if (all.isEmpty()) {
            return;
        }
        Instant until = words.size() == all.size()
                ? Instant.MAX
                : Expiry.parse(
                        UNTIL.matcher(String.join(" ", all.subList(words.size(), all.size())))
                                .replaceFirst("")
                                .strip(),
                        ZoneId.systemDefault());
        expiries.add(until);
        if (words.isEmpty() || words.size() > 3) {
            throw new InputException("expected CHECK [NODE [PORT]] [until DATE], found " + Text.quote(line)
                    + "; put a name with blanks in quotes");
        }
        String check = words.get(0).toLowerCase(Locale.ROOT);
        checks.accept(check);
        String node = words.size() < 2
                ? null
                : words.get(1).matches("0[xX].*")
                        ? Guid.parse(words.get(1)).toString()
                        : words.get(1).strip();
        rules.add(new Rule(
                check,
                node,
                words.size() < 3 ? -1 : Numbers.parseInt("the port", words.get(2), 0, 255),
                until,
                String.join(" ", all)));
    }

    boolean covers(String check, Finding finding, Fabric fabric) {
        Instant now = Instant.now();
        return indexes.computeIfAbsent(
                        List.of(check, Optional.ofNullable(expiries.higher(now))), unused -> new Index(check, now))
                .covers(finding, fabric);
    }

    /** A sentence for the report, if lines have expired. */
    Optional<String> expired() {
        Instant now = Instant.now();
        List<String> lines = expiries.floor(now) == null
                ? List.of()
                : rules.stream()
                        .filter(rule -> !rule.until.isAfter(now))
                        .map(Rule::line)
                        .toList();
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(Text.count(lines.size(), "line") + " of --accept " + (lines.size() == 1 ? "has" : "have")
                        + " expired: " + Text.some(lines) + ".");
    }

    /** What is accepted of one check, by where it is: both that and the findings may be as many as the ports. */
    private final class Index {
        private final Map<String, Set<Integer>> portsByNode = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private final Map<Object, List<Earlier>> byPortOrMessage = new HashMap<>();
        private boolean whole;

        Index(String check, Instant now) {
            for (Rule rule : rules) {
                if (!rule.until.isAfter(now)) {
                    continue;
                }
                if (rule.check.equals(check) && rule.node == null) {
                    whole = true;
                } else if (rule.check.equals(check)) {
                    portsByNode
                            .computeIfAbsent(rule.node, unused -> new HashSet<>())
                            .add(rule.port);
                }
            }
            earlier.getOrDefault(check, List.of())
                    .forEach(known -> Stream.concat(known.ports.stream(), Stream.of(known.message))
                            .forEach(key -> byPortOrMessage
                                    .computeIfAbsent(key, unused -> new ArrayList<>())
                                    .add(known)));
        }

        boolean covers(Finding finding, Fabric fabric) {
            Predicate<PortId> named = port -> !portsByNode.isEmpty()
                    && Stream.concat(names(port, fabric), expectedNames(finding, port, fabric))
                            .map(name -> portsByNode.getOrDefault(name, Set.of()))
                            .anyMatch(numbers -> numbers.contains(-1) || numbers.contains(port.port()));
            List<PortId> ports = finding.ports();
            Port first = ports.size() == 2 ? fabric.port(ports.get(0)) : null;
            // Either end names a cable. Any other finding must be named in full, or one port would hide the rest.
            boolean isCable = ports.size() == 2
                    && ((first != null
                                    && first.peer() != null
                                    && Objects.equals(first.peer(), fabric.port(ports.get(1))))
                            || finding.formerName(ports.get(0)).isPresent());
            return whole
                    || (isCable
                            ? ports.stream().anyMatch(named)
                            : !ports.isEmpty() && ports.stream().allMatch(named))
                    || (ports.isEmpty()
                                    ? Stream.of(finding.message())
                                    : Stream.of(ports.get(0), wholeNode(ports.get(0))))
                            .flatMap(key -> byPortOrMessage.getOrDefault(key, List.of()).stream())
                            .anyMatch(known -> finding.severity().compareTo(known.severity) <= 0
                                    && ports.stream()
                                            .allMatch(port -> known.ports.contains(port)
                                                    || known.ports.contains(wholeNode(port))));
        }

        /** An earlier release may have named a node where this one knows the ports. */
        private static PortId wholeNode(PortId port) {
            return new PortId(port.node(), 0);
        }

        /** A port also goes by the name that its node had, and by that of a node out of sight which belongs in it. */
        private static Stream<String> expectedNames(Finding finding, PortId port, Fabric fabric) {
            Stream<String> far = Stream.ofNullable(finding.expected().get(port))
                    .filter(end -> end.node() == null || fabric.node(end.node()) == null)
                    .flatMap(end -> Stream.of(end.description(), String.valueOf(end.node())));
            return Stream.concat(far, finding.formerName(port).stream())
                    .flatMap(name -> Stream.concat(
                            Stream.of(name),
                            HostName.parse(name)
                                    .map(HostName::host)
                                    .or(() -> NodeNameIndex.systemName(name))
                                    .stream()));
        }

        private static Stream<String> names(PortId port, Fabric fabric) {
            return Stream.concat(
                    Stream.of(port.node().toString()),
                    Stream.of(
                                    fabric.node(port.node()),
                                    Planes.of(fabric)
                                            .merged()
                                            .node(Planes.of(fabric).whole(port).node()))
                            .filter(Objects::nonNull)
                            .flatMap(node -> Stream.concat(
                                    Stream.of(node.name(), node.shortName()),
                                    HostName.of(node).map(HostName::host).stream())));
        }
    }
}
