package org.ibscope.monitor.internal.web;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
    private static final int FIRST_SWEEP_SECONDS = 5;
    private static final HttpAnswer NOTHING =
            HttpAnswer.refusal(404, "There is nothing at this path. /api/v1/ lists the data.");

    private final Supplier<Optional<WatchState>> latest;
    private final Duration interval;
    private final RateHistory history;
    private final EventRecorder events;
    private final Supplier<List<Bundle>> bundles;
    private final Metrics metrics = new Metrics();

    private final LargeAnswers large = new LargeAnswers();
    private final AddedRoutes added;

    private final CountDownLatch swept = new CountDownLatch(1);

    public HttpRouter(
            Supplier<Optional<WatchState>> latest,
            Duration interval,
            RateHistory history,
            EventRecorder events,
            Supplier<List<Bundle>> bundles,
            AddedRoutes added) {
        this.added = added;
        this.latest = latest;
        this.interval = interval;
        this.history = history;
        this.events = events;
        this.bundles = bundles;
    }

    @Override
    public void swept(SweepResult sweep) {
        swept.countDown();
        metrics.swept(sweep.snapshot().fabric(), sweep.open());
    }

    HttpAnswer answer(URI uri) {
        String path = Objects.toString(uri.getPath(), "");
        return switch (path) {
            case "/" -> HttpAnswer.text(200, "text/html", PageFiles.html());
            case "/page/style.css" -> HttpAnswer.text(200, "text/css", PageFiles.style());
            case "/page/script.js" -> HttpAnswer.text(200, "text/javascript", PageFiles.script());
            case "/favicon.ico" -> HttpAnswer.text(200, "image/x-icon", "");
            case "/page/map.json" -> largeJson(status -> ReportPage.fabric(status.snapshot()));
            case "/metrics" -> large(Metrics.CONTENT_TYPE, metrics::write);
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
            case "/api/v1/status" -> fromSweep(status -> Api.status(status, interval));
            case "/api/v1/findings" -> fromSweep(Api::findings);
            case "/api/v1/topology" -> largeJson(status -> TopologyJson.of(status.fabric()));
            case "/api/v1/top" -> fromSweep(status -> Api.top(status, history.recent(), limit(uri, 10)));
            case "/api/v1/ports" -> largeJson(status -> Api.measurements(status, any -> true));
            case "/api/v1/events" -> HttpAnswer.json(Api.events(events.latest(), limit(uri, EventRecorder.KEPT)));
            case "/api/v1/bundles" -> HttpAnswer.json(Api.bundles(bundles.get()));
            default ->
                path.startsWith("/api/v1/ports/")
                        ? port(path)
                        : added.answer(uri).orElse(NOTHING);
        };
    }

    private HttpAnswer port(String path) {
        Matcher node = NODE.matcher(path);
        if (node.matches()) {
            Guid guid = Guid.parse(node.group(1));
            return afterSweep(status -> status.fabric().node(guid) == null
                    ? HttpAnswer.refusal(404, "The fabric has no node " + guid + ".")
                    : HttpAnswer.json(
                            Api.measurements(status, port -> port.node().equals(guid))));
        }
        Matcher parts = PORT.matcher(path);
        if (!parts.matches()) {
            return NOTHING;
        }
        PortId id = new PortId(Guid.parse(parts.group(1)), Numbers.parseInt("the port", parts.group(2), 0, 255));
        return afterSweep(status -> status.fabric().port(id) == null
                ? HttpAnswer.refusal(404, "The fabric has no " + id + ".")
                : HttpAnswer.json(Api.port(status, history.recent(), id)));
    }

    private static int limit(URI uri, int byDefault) {
        Matcher limit = LIMIT.matcher(Objects.toString(uri.getQuery(), ""));
        return limit.find() ? Numbers.parseInt("the limit", limit.group(1), 1, EventRecorder.KEPT) : byDefault;
    }

    @FunctionalInterface
    private interface Content {
        void write(WatchState status, OutputStream out) throws IOException;
    }

    private HttpAnswer largeJson(Function<WatchState, Json> json) {
        return large(
                HttpAnswer.JSON,
                (status, out) -> HttpAnswer.json(json.apply(status)).body().write(out));
    }

    private HttpAnswer large(String type, Content content) {
        // The sweep of now, so that those who wait keep no old ones alive.
        return afterSweep(ready -> {
            int ports = 2 * ready.fabric().links().size();
            return new HttpAnswer(
                    200,
                    type,
                    out -> large.write(
                            ports, out, watched -> content.write(latest.get().orElseThrow(), watched)));
        });
    }

    private HttpAnswer fromSweep(Function<WatchState, Json> json) {
        return afterSweep(status -> HttpAnswer.json(json.apply(status)));
    }

    private HttpAnswer afterSweep(Function<WatchState, HttpAnswer> answer) {
        try {
            if (swept.await(FIRST_SWEEP_SECONDS, TimeUnit.SECONDS)) {
                return answer.apply(latest.get().orElseThrow());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return HttpAnswer.refusal(503, "The first scan has not ended yet.");
    }
}
