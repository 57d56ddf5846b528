package org.ibscope.monitor.internal.watch;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** The form in which the watch's memory is saved. Times are in ISO 8601. */
final class WatchFormat {
    private WatchFormat() {}

    static Json ends(CableHistory.End a, CableHistory.End b) {
        return Json.object().put("a", json(a)).put("b", json(b));
    }

    private static Json json(CableHistory.End end) {
        return Saved.port(end.id()).put("name", end.name()).put("switch", end.isSwitch());
    }

    static Cable ends(JsonInput saved) {
        return new Cable(end(saved.get("a")), end(saved.get("b")));
    }

    private static CableHistory.End end(JsonInput saved) {
        return new CableHistory.End(
                Saved.portId(saved),
                Text.printable(saved.get("name").text()),
                saved.get("switch").flag());
    }

    static Json json(Cable cable) {
        return ends(cable.a, cable.b)
                .put("internal", cable.isInternal)
                .put("down", cable.isDown)
                .put("downSince", time(cable.downSince))
                .put("absentSince", time(cable.absentSince))
                .put("falls", cable.falls.stream().map(WatchFormat::time).toList())
                .put("flaps", cable.flaps)
                .put("flapsSince", time(cable.flapsSince));
    }

    static Cable cable(JsonInput saved) {
        Cable cable = ends(saved);
        cable.isInternal = saved.get("internal").flag();
        cable.isDown = saved.get("down").flag();
        cable.downSince = time(saved.get("downSince"));
        cable.absentSince = time(saved.get("absentSince"));
        cable.falls = saved.get("falls").items().map(WatchFormat::time).toList();
        cable.flaps = saved.get("flaps").number(Long.MAX_VALUE);
        cable.flapsSince = time(saved.get("flapsSince"));
        return cable;
    }

    static Json json(TrackedFinding tracked) {
        Finding finding = tracked.first;
        return Json.object()
                .put("check", tracked.check)
                .put("firstSeen", time(tracked.firstSeen))
                .put("opened", time(tracked.opened))
                .put("severity", finding.severity())
                .put("place", finding.wording().place())
                .put("message", finding.wording().problem())
                .put(
                        "evidence",
                        finding.wording().evidence().entrySet().stream()
                                .map(each -> Json.object()
                                        .put("source", each.getKey())
                                        .put("sentence", each.getValue())))
                .put("mayBeIntended", finding.mayBeIntended())
                .put("advice", finding.advice())
                .put("subject", finding.subject())
                .put("explains", finding.explains())
                .put("actions", finding.actions().stream().map(WatchFormat::json))
                .put("ports", finding.ports().stream().map(port -> {
                    FarEnd far = finding.expected().get(port);
                    return Saved.port(port)
                            .put(
                                    "expected",
                                    far == null
                                            ? null
                                            : Json.object()
                                                    .put("description", far.description())
                                                    .put("guid", far.node())
                                                    .put("port", far.port()));
                }));
    }

    static TrackedFinding finding(JsonInput saved) {
        Map<PortId, FarEnd> expected = new HashMap<>();
        saved.get("ports")
                .items()
                .forEach(port -> port.get("expected")
                        .optional()
                        .ifPresent(far -> expected.put(
                                Saved.portId(port),
                                new FarEnd(
                                        far.get("description").text(),
                                        guid(far),
                                        far.get("port").number(255)))));
        // In a file of 1.1.0, the message holds the place and the evidence too.
        String place = saved.get("place").optional().map(JsonInput::text).orElse("");
        Map<String, String> evidence = new LinkedHashMap<>();
        saved.get("evidence").optional().stream()
                .flatMap(JsonInput::items)
                .forEach(each -> evidence.put(
                        each.get("source").text(), each.get("sentence").text()));
        TrackedFinding tracked = new TrackedFinding(
                saved.get("check").text(),
                new Finding(
                        saved.get("severity").text(name -> Severity.valueOf(name.toUpperCase(Locale.ROOT))),
                        new Wording(place, saved.get("message").text(), evidence),
                        saved.get("advice").text(),
                        saved.get("ports").items().map(Saved::portId).toList(),
                        saved.get("subject").text(),
                        expected,
                        saved.get("explains").items().map(JsonInput::text).collect(Collectors.toSet()),
                        saved.get("actions").optional().stream()
                                .flatMap(JsonInput::items)
                                .map(WatchFormat::action)
                                .toList(),
                        saved.get("mayBeIntended")
                                .optional()
                                .map(JsonInput::flag)
                                .orElse(false)),
                time(saved.get("firstSeen")));
        tracked.opened = time(saved.get("opened"));
        return tracked;
    }

    private static @Nullable Guid guid(JsonInput saved) {
        return saved.get("guid").optional().map(guid -> guid.text(Guid::parse)).orElse(null);
    }

    private static Json json(Finding.Action action) {
        PortId port = action.port();
        return Json.object()
                .put("at", port == null ? null : Saved.port(port))
                .put("sentence", action.sentence())
                .put("kind", action.kind().name())
                .put(
                        "targets",
                        action.targets().stream()
                                .map(target -> Json.object()
                                        .put("device", target.device())
                                        .put("guid", target.node())
                                        .put("port", target.port())
                                        .put("label", target.label())
                                        .put("rack", target.rack())
                                        .put("cableId", target.cableId())));
    }

    private static Finding.Action action(JsonInput saved) {
        return new Finding.Action(
                saved.get("at").optional().map(Saved::portId).orElse(null),
                saved.get("sentence").text(),
                saved.get("kind").text(Finding.Action.Kind::valueOf),
                saved.get("targets")
                        .items()
                        .map(target -> new PlannedPort(
                                target.get("device").text(),
                                guid(target),
                                target.get("port").number(255),
                                target.get("label").text(),
                                target.get("rack").text(),
                                target.get("cableId").text()))
                        .toList());
    }

    private static Instant time(long nanos) {
        return CableTracker.instant(nanos);
    }

    private static long time(JsonInput saved) {
        Instant time = saved.text(Instant::parse);
        return TimeUnit.SECONDS.toNanos(time.getEpochSecond()) + time.getNano();
    }
}
