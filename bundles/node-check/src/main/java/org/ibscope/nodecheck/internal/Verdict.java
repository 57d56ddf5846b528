package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** What each check found and what it had to go by, as one line or as JSON. */
final class Verdict {
    /** About what sinfo -R can still show usefully. */
    private static final int LONGEST = 400;

    private record Problem(String check, @Nullable HostPort port, Wording wording, String advice) {}

    private final Set<String> ids;
    private final Set<String> skipped;
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, Map<HostPort, Evidence>> atPorts = new HashMap<>();
    private final Map<String, Set<Evidence>> atHost = new HashMap<>();

    /** Stands for each port in a {@link Coverage}. The GUIDs of a host's devices may be 0, or the same. */
    private final Map<HostPort, PortId> subjects = new LinkedHashMap<>();

    private final FabricBuilder devices = new FabricBuilder();
    private final Map<String, Guid> deviceGuids = new HashMap<>();

    Verdict(Collection<String> ids, Set<String> skipped) {
        this.ids = new TreeSet<>(ids);
        this.skipped = skipped;
    }

    boolean skips(String check) {
        return skipped.contains(check);
    }

    /** With a null port it is about the host as a whole. */
    void fail(String check, @Nullable HostPort port, String message, String advice) {
        fail(check, port, new Wording("", message, Map.of()), advice);
    }

    void fail(String check, @Nullable HostPort port, Wording wording, String advice) {
        if (!skips(check)) {
            problems.add(new Problem(check, port, wording, advice));
            if (port != null) {
                add(check, port, Evidence.JUDGED);
            }
        }
    }

    /** Likewise. Of all that a check had for a port, what is missing counts. */
    void add(String check, @Nullable HostPort port, Evidence evidence) {
        if (skips(check)) {
            return;
        }
        ids.add(check);
        if (port == null) {
            atHost.computeIfAbsent(check, unused -> new LinkedHashSet<>()).add(evidence);
        } else {
            subjects.computeIfAbsent(port, this::subject);
            atPorts.computeIfAbsent(check, unused -> new LinkedHashMap<>()).merge(port, evidence, Evidence::and);
        }
    }

    private PortId subject(HostPort port) {
        LocalDevice device = port.device();
        Guid guid = deviceGuids.computeIfAbsent(device.name(), name -> {
            Guid free = deviceGuids.containsValue(device.guid()) ? new Guid(deviceGuids.size()) : device.guid();
            devices.node(free, NodeType.CA, device.ports().size()).description(name);
            return free;
        });
        return new PortId(guid, port.local().number());
    }

    void note(String what) {
        notes.add(Text.printable(what));
    }

    private Coverage coverage(String check) {
        Coverage.Builder coverage = new Coverage.Builder("port");
        atPorts.getOrDefault(check, Map.of())
                .forEach((port, evidence) -> coverage.add(requireNonNull(subjects.get(port)), evidence));
        atHost.getOrDefault(check, Set.of()).forEach(evidence -> coverage.add(Coverage.NOWHERE, evidence));
        return coverage.build();
    }

    Status status(String check) {
        return Status.of(problems.stream().anyMatch(problem -> problem.check.equals(check)), coverage(check), false);
    }

    /** A fault wins over what was unread, since it is reason enough to drain the host. A host of which nothing was judged is not healthy. */
    Status status() {
        Status worst =
                ids.stream().map(this::status).min(Comparator.naturalOrder()).orElseThrow();
        return worst == Status.SKIPPED ? Status.UNPROVEN : worst;
    }

    int exitStatus() {
        return switch (status()) {
            case FAILED -> IbCommand.FINDINGS;
            case PASSED -> IbCommand.CLEAN;
            default -> IbCommand.INCOMPLETE;
        };
    }

    /** What could not be judged, each with its advice. */
    private Map<String, String> unproven() {
        Fabric host = devices.build();
        Map<String, String> parts = new LinkedHashMap<>();
        for (String check : ids) {
            Coverage coverage = coverage(check);
            coverage.unproven()
                    .forEach(part -> parts.put(Text.printable(coverage.describe(part, host)), part.advice()));
        }
        return parts.isEmpty() && status() == Status.UNPROVEN ? Map.of("no check had a port to judge", "") : parts;
    }

    /** {@code summary} is what it says of a healthy host. */
    String line(String summary) {
        String text = switch (status()) {
            case FAILED ->
                "IB FAULT: "
                        + join(problems.stream()
                                .map(problem -> Text.printable(problem.wording.headline()))
                                .toList());
            case PASSED -> "IB OK: " + summary;
            default -> "IB UNKNOWN: " + join(List.copyOf(unproven().keySet()));
        };
        return text + (notes.isEmpty() ? "" : " (" + join(List.copyOf(notes)) + ")");
    }

    private static String join(List<String> items) {
        StringBuilder line = new StringBuilder(items.get(0));
        int shown = 1;
        while (shown < items.size() && line.length() + items.get(shown).length() < LONGEST) {
            line.append("; ").append(items.get(shown++));
        }
        return line + (shown < items.size() ? "; " + (items.size() - shown) + " more with --json" : "");
    }

    Json json(String summary) {
        Fabric host = devices.build();
        Map<String, String> unproven = unproven();
        return Json.report()
                .put("complete", unproven.isEmpty())
                .put("summary", line(summary))
                .put("notes", notes)
                .put(
                        "findings",
                        problems.stream()
                                .map(problem -> Json.object()
                                        .put("check", problem.check)
                                        .put(
                                                "device",
                                                problem.port == null
                                                        ? null
                                                        : problem.port.device().name())
                                        .put(
                                                "port",
                                                problem.port == null
                                                        ? null
                                                        : problem.port.local().number())
                                        .put("message", Text.printable(problem.wording.toString()))
                                        .put("advice", problem.advice)))
                .put(
                        "unread",
                        unproven.entrySet().stream()
                                .map(each -> Json.object()
                                        .put("message", each.getKey())
                                        .put("advice", each.getValue())))
                .put(
                        "checks",
                        ids.stream()
                                .map(check -> Json.object()
                                        .put("id", check)
                                        .put("status", status(check))
                                        .put("reason", reason(check, host))
                                        .put("coverage", coverage(check).json(host))));
    }

    private @Nullable String reason(String check, Fabric host) {
        Coverage coverage = coverage(check);
        List<Coverage.Part> parts = coverage.isWhole() ? coverage.exempt() : coverage.unproven();
        return switch (status(check)) {
            case FAILED, PASSED -> null;
            case UNPROVEN, SKIPPED ->
                skips(check)
                        ? "left out by --skip"
                        : parts.isEmpty()
                                ? "there is nothing to judge"
                                : parts.stream()
                                        .map(part -> coverage.describe(part, host))
                                        .collect(Collectors.joining("; "));
        };
    }
}
