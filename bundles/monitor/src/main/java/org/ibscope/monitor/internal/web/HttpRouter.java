package org.ibscope.monitor.internal.web;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.mad.Guid;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.monitor.internal.metrics.MetricGroup;
import org.ibscope.monitor.internal.metrics.Metrics;
import org.ibscope.monitor.internal.watch.RateHistory;
import org.ibscope.monitor.internal.watch.WatchState;
import org.ibscope.page.ReportPage;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.osgi.framework.Bundle;

/** What is at each path. */
public final class HttpRouter implements WatchListener {
    private static final Pattern NODE = Pattern.compile("/api/v1/ports/([^/]+)");
    private static final Pattern PORT = Pattern.compile("/api/v1/ports/([^/]+)/([^/]+)");
    private static final Pattern LIMIT = Pattern.compile("(?:^|&)limit=([^&]*)");
    private static final Pattern SUBNET = Pattern.compile("(?:^|&)subnet=([^&]*)");
    private static final Pattern COLLECT = Pattern.compile("(?:^|&)collect(?:\\[])?=([^&]*)");
    private static final int FIRST_SWEEP_SECONDS = 5;
    private static final HttpAnswer NOTHING =
            HttpAnswer.refusal(404, "There is nothing at this path. /api/v1/ lists the data.");

    private final Supplier<List<WatchState>> latest;
    private final Duration interval;

    private final EventRecorder events;
    private final Supplier<List<Bundle>> bundles;
    private final Map<Optional<Path>, Kept> kept = new ConcurrentHashMap<>();

    private final LargeAnswers large = new LargeAnswers();
    private final AddedRoutes added;

    private final CountDownLatch swept = new CountDownLatch(1);

    /** What is kept of a subnet from sweep to sweep. */
    private record Kept(RateHistory rates, Metrics metrics) {}

    public HttpRouter(
            Supplier<List<WatchState>> latest,
            Duration interval,
            EventRecorder events,
            Supplier<List<Bundle>> bundles,
            AddedRoutes added) {
        this.added = added;
        this.latest = latest;
        this.interval = interval;

        this.events = events;
        this.bundles = bundles;
    }

    @Override
    public void swept(SweepResult sweep) {
        kept(sweep).rates.swept(sweep);
        kept(sweep).metrics.swept(sweep);
        if (!latest.get().isEmpty()) {
            swept.countDown();
        }
    }

    private Kept kept(SweepResult sweep) {
        return kept.computeIfAbsent(sweep.folder(), unused -> new Kept(new RateHistory(), new Metrics()));
    }

    HttpAnswer answer(URI uri) {
        String path = Objects.toString(uri.getPath(), "");
        return switch (path) {
            case "/" -> HttpAnswer.text(200, "text/html", PageFiles.html());
            case "/page/style.css" -> HttpAnswer.text(200, "text/css", PageFiles.style());
            case "/page/script.js" -> HttpAnswer.text(200, "text/javascript", PageFiles.script());
            case "/favicon.ico" -> HttpAnswer.text(200, "image/x-icon", "");
            case "/page/map.json" ->
                largeJson(uri, all -> ReportPage.fabric(all.get(0).snapshot()));
            case "/page/measurements.json" ->
                largeJson(uri, all -> ReportPage.measurements(all.get(0).snapshot()));
            case "/metrics" -> metrics(uri);
            case "/api/v1", "/api/v1/" ->
                HttpAnswer.json(Json.report()
                        .put(
                                "paths",
                                Stream.concat(
                                                Stream.of(
                                                        "status",
                                                        "findings",
                                                        "topology",
                                                        "top",
                                                        "ports",
                                                        "ports/GUID",
                                                        "ports/GUID/PORT",
                                                        "events",
                                                        "bundles"),
                                                added.names())
                                        .map(name -> "/api/v1/" + name)));
            case "/api/v1/status" -> fromSweep(uri, all -> Api.status(all, latest.get(), interval));
            case "/api/v1/findings" -> fromSweep(uri, all -> Api.findings(all, latest.get()));
            case "/api/v1/topology" -> largeJson(uri, all -> Api.join(all, status -> TopologyJson.of(status.fabric())));
            case "/api/v1/top" ->
                fromSweep(
                        uri,
                        all -> Api.join(
                                all,
                                status -> Api.top(status, kept(status).rates.recent(), limit(uri, 10))));
            case "/api/v1/ports" ->
                largeJson(uri, all -> Api.join(all, status -> Api.measurements(status, any -> true)));
            case "/api/v1/events" ->
                HttpAnswer.json(Api.events(
                        events.latest().stream()
                                .filter(event ->
                                        subnet(uri).map(event.subnet()::equals).orElse(true))
                                .toList(),
                        limit(uri, EventRecorder.KEPT)));
            case "/api/v1/bundles" -> HttpAnswer.json(Api.bundles(bundles.get()));
            default ->
                path.startsWith("/api/v1/ports/")
                        ? port(uri, path)
                        : added.answer(uri).orElse(NOTHING);
        };
    }

    private HttpAnswer metrics(URI uri) {
        Set<MetricGroup> groups = MetricGroup.named(COLLECT.matcher(Objects.toString(uri.getQuery(), ""))
                .results()
                .map(found -> found.group(1))
                .toList());
        Content content = (all, out) -> Metrics.write(all, status -> kept(status).metrics, groups, out);
        // The alerts' scrape does not wait for a large one.
        return groups.equals(Set.of(MetricGroup.SUMMARY))
                ? afterSweep(uri, all -> new HttpAnswer(200, Metrics.CONTENT_TYPE, out -> content.write(all, out)))
                : large(uri, Metrics.CONTENT_TYPE, content);
    }

    private HttpAnswer port(URI uri, String path) {
        Matcher node = NODE.matcher(path);
        if (node.matches()) {
            Guid guid = Guid.parse(node.group(1));
            return afterSweep(
                    uri,
                    all -> all.stream()
                            .filter(status -> status.fabric().node(guid) != null)
                            .findFirst()
                            .map(status -> HttpAnswer.json(
                                    Api.measurements(status, port -> port.node().equals(guid))
                                            .put("read", Api.readingTimes(status))))
                            .orElseGet(() -> HttpAnswer.refusal(404, "The fabric has no node " + guid + ".")));
        }
        Matcher parts = PORT.matcher(path);
        if (!parts.matches()) {
            return NOTHING;
        }
        PortId id = new PortId(Guid.parse(parts.group(1)), Numbers.parseInt("the port", parts.group(2), 0, 255));
        return afterSweep(
                uri,
                all -> all.stream()
                        .filter(status -> status.fabric().port(id) != null)
                        .findFirst()
                        .map(status -> HttpAnswer.json(
                                Api.port(status, kept(status).rates.recent(), id)))
                        .orElseGet(() -> HttpAnswer.refusal(404, "The fabric has no " + id + ".")));
    }

    private static int limit(URI uri, int byDefault) {
        Matcher limit = LIMIT.matcher(Objects.toString(uri.getQuery(), ""));
        return limit.find() ? Numbers.parseInt("the limit", limit.group(1), 1, EventRecorder.KEPT) : byDefault;
    }

    private static Optional<String> subnet(URI uri) {
        return SUBNET.matcher(Objects.toString(uri.getQuery(), ""))
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    /** The last sweeps of the subnet that a request names, or of all. */
    private List<WatchState> chosen(URI uri) {
        return latest.get().stream()
                .filter(status -> subnet(uri).map(status.subnet()::equals).orElse(true))
                .toList();
    }

    @FunctionalInterface
    private interface Content {
        void write(List<WatchState> sweeps, OutputStream out) throws IOException;
    }

    private HttpAnswer largeJson(URI uri, Function<List<WatchState>, Json> json) {
        return large(
                uri,
                HttpAnswer.JSON,
                (all, out) -> HttpAnswer.json(json.apply(all)).body().write(out));
    }

    private HttpAnswer large(URI uri, String type, Content content) {
        // The sweeps of now, so that those who wait keep no old ones alive.
        return afterSweep(uri, ready -> {
            int ports = ready.stream()
                    .mapToInt(status -> 2 * status.fabric().links().size())
                    .sum();
            return new HttpAnswer(
                    200, type, out -> large.write(ports, out, watched -> content.write(chosen(uri), watched)));
        });
    }

    private HttpAnswer fromSweep(URI uri, Function<List<WatchState>, Json> json) {
        return afterSweep(uri, all -> HttpAnswer.json(json.apply(all)));
    }

    private HttpAnswer afterSweep(URI uri, Function<List<WatchState>, HttpAnswer> answer) {
        try {
            if (swept.await(FIRST_SWEEP_SECONDS, TimeUnit.SECONDS)) {
                List<WatchState> chosen = chosen(uri);
                return chosen.isEmpty()
                        ? HttpAnswer.refusal(404, "No subnet has that name. /api/v1/status lists them.")
                        : answer.apply(chosen);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return HttpAnswer.refusal(503, "The first scan has not ended yet.");
    }
}
