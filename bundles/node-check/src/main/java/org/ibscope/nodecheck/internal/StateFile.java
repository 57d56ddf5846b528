package org.ibscope.nodecheck.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.PcieState;
import org.ibscope.store.StoredFile;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/**
 * node-check.json. It may hold several hosts, since a home folder may be shared and the simulator has hosts too. A host is
 * known by its ports' GUIDs.
 */
final class StateFile {
    private static final int VERSION = 2;

    /** How long another host is kept. */
    private static final Duration KEPT = Duration.ofDays(30);

    private final StoredFile file;
    private final List<HostMemory> hosts = new ArrayList<>();
    private StoredFile.@Nullable TooNew tooNew;

    /** A file that is damaged counts as none, so that it drains no host. */
    StateFile(Path path, Path shared, Consumer<String> note) {
        file = new StoredFile(path, VERSION);
        try {
            // Release 1.1.0 had one file for real and simulated hosts.
            Path source = Files.exists(path) ? path : shared;
            new StoredFile(source, VERSION).read().ifPresent(saved -> {
                if (saved.get("version").number(VERSION) == 1) {
                    readFirstFormat(
                            saved.get("ports"),
                            Instant.ofEpochMilli(source.toFile().lastModified()));
                } else if (source.equals(path)) {
                    saved.get("hosts").items().map(StateFile::host).forEach(hosts::add);
                }
            });
        } catch (StoredFile.TooNew e) {
            tooNew = Files.exists(path) ? e : null;
        } catch (InputException e) {
            hosts.clear();
            note.accept("errors are counted from now on (" + e.getMessage() + ")");
        }
    }

    /** The memory of a host, which {@link #save} keeps. With {@code forget}, its checked ports begin anew. */
    HostMemory memoryOf(Host host, boolean forget) {
        Set<Guid> guids = host.guids();
        HostMemory memory = new HostMemory();
        for (HostMemory part : List.copyOf(hosts)) {
            if (!Collections.disjoint(part.ports.keySet(), guids)) {
                memory.ports.putAll(part.ports);
                memory.boot = part.boot;
                hosts.remove(part);
            }
        }
        if (forget) {
            memory.ports.values().removeAll(memory.gone(host));
            host.ports().forEach(port -> memory.ports.remove(port.guid()));
        }
        hosts.add(memory);
        return memory;
    }

    /** @throws InputException if it cannot be written */
    void save(Instant now) {
        if (tooNew != null) {
            throw tooNew;
        }
        file.write(json -> json.put(
                "hosts",
                hosts.stream()
                        .filter(host -> !host.ports.isEmpty() && host.seen.isAfter(now.minus(KEPT)))
                        .map(StateFile::json)));
    }

    /** It has the counters of each port that was Active, and does not say which ports belong together. */
    private void readFirstFormat(JsonInput ports, Instant written) {
        map(ports, Guid::parse, Function.identity()).forEach((guid, counters) -> {
            PortMemory port = new PortMemory();
            port.wasActive = true;
            port.own.at = written;
            port.own.values.putAll(map(counters, Counter::parse, StateFile::count));
            HostMemory host = new HostMemory();
            host.seen = written;
            host.ports.put(guid, port);
            hosts.add(host);
        });
    }

    private static Json json(HostMemory host) {
        return Json.object()
                .put("seen", host.seen)
                .put("boot", host.boot)
                .put("ports", json(host.ports, StateFile::json));
    }

    private static HostMemory host(JsonInput saved) {
        HostMemory host = new HostMemory();
        host.seen = time(saved.get("seen"));
        host.boot = saved.get("boot").text();
        host.ports.putAll(map(saved.get("ports"), Guid::parse, StateFile::port));
        return host;
    }

    private static Json json(PortMemory port) {
        return Json.object()
                .put("device", port.device)
                .put("port", port.number)
                .put("wasActive", port.wasActive)
                .put("width", port.width)
                .put("speed", port.speed)
                .put("pcieGeneration", port.pcie.generation())
                .put("pcieLanes", port.pcie.lanes())
                .put("own", json(port.own))
                .put("far", json(port.far))
                .put("hwCounters", json(port.transportErrors, count -> count));
    }

    private static PortMemory port(JsonInput saved) {
        PortMemory port = new PortMemory();
        port.device = saved.get("device").text();
        port.number = saved.get("port").number(255);
        port.wasActive = saved.get("wasActive").flag();
        port.width = saved.get("width")
                .optional()
                .map(width -> width.text(text -> LinkWidth.parse("it", text)))
                .orElse(null);
        port.speed = saved.get("speed")
                .optional()
                .map(speed -> speed.text(text -> LinkSpeed.parse("it", text)))
                .orElse(null);
        port.pcie = new PcieState.Rate(
                saved.get("pcieGeneration").number(255), saved.get("pcieLanes").number(255));
        read(saved.get("own"), port.own);
        read(saved.get("far"), port.far);
        port.transportErrors.putAll(map(saved.get("hwCounters"), name -> name, StateFile::count));
        return port;
    }

    private static Json json(ErrorHistory history) {
        return Json.object()
                .put("place", history.place)
                .put("at", history.at)
                .put("counters", json(history.values, count -> count))
                .put("ahead", json(history.ahead, lead -> lead))
                .put(
                        "excesses",
                        json(
                                history.excesses,
                                each -> Json.object()
                                        .put("count", each.count())
                                        .put("last", each.last())
                                        .put("held", each.isHeld())));
    }

    private static void read(JsonInput saved, ErrorHistory history) {
        history.place = saved.get("place").text();
        history.at = time(saved.get("at"));
        history.values.putAll(map(saved.get("counters"), Counter::parse, StateFile::count));
        history.ahead.putAll(map(saved.get("ahead"), Counter::parse, JsonInput::decimal));
        history.excesses.putAll(map(
                saved.get("excesses"),
                Counter::parse,
                each -> new ErrorHistory.Excess(
                        count(each.get("count")),
                        time(each.get("last")),
                        each.get("held").flag())));
    }

    private static long count(JsonInput saved) {
        return saved.number(Long.MAX_VALUE);
    }

    private static Instant time(JsonInput saved) {
        return saved.text(Instant::parse);
    }

    private static <V> Json json(Map<?, V> map, Function<V, Object> value) {
        Json json = Json.object();
        map.forEach((key, each) -> json.put(key.toString(), value.apply(each)));
        return json;
    }

    private static <K, V> Map<K, V> map(JsonInput object, Function<String, K> key, Function<JsonInput, V> value) {
        Map<K, V> map = new HashMap<>();
        object.names().forEach(name -> map.put(object.here(() -> key.apply(name)), value.apply(object.get(name))));
        return map;
    }
}
