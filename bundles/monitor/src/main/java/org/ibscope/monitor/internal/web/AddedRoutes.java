package org.ibscope.monitor.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.ApiRoute;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.PluginFailure;
import org.ibscope.whiteboard.Whiteboard;
import org.osgi.framework.BundleContext;

/** The paths that other bundles have registered under /api/v1/. */
public final class AddedRoutes {
    private static final Duration DEADLINE = Duration.ofSeconds(30);
    private static final String ROOT = "/api/v1/";

    private final Whiteboard<ApiRoute, String> routes;

    public AddedRoutes(BundleContext context) {
        routes = Whiteboard.of(context, ApiRoute.class, route -> Text.printable(route.name()));
    }

    Stream<String> names() {
        return routes.now().working().stream().map(Whiteboard.Entry::declared);
    }

    /** Empty if no bundle has the path. */
    Optional<HttpAnswer> answer(URI uri) {
        String raw = Objects.toString(uri.getRawPath(), "");
        if (!raw.startsWith(ROOT)) {
            return Optional.empty();
        }
        List<String> parts = Stream.of(raw.substring(ROOT.length()).split("/", -1))
                .filter(part -> !part.isEmpty())
                .map(AddedRoutes::decode)
                .toList();
        Map<String, String> query = Stream.of(
                        Objects.toString(uri.getRawQuery(), "").split("&", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(
                        pair -> decode(pair[0]), pair -> decodeValue(pair[1]), (earlier, later) -> later));
        return routes.now().working().stream()
                .filter(route -> !parts.isEmpty() && route.declared().equals(parts.get(0)))
                .findFirst()
                .flatMap(route -> {
                    try {
                        return route.plugin()
                                .call(
                                        "the route " + route.declared(),
                                        DEADLINE,
                                        own -> own.get(parts.subList(1, parts.size()), query)
                                                .map(Json::written))
                                .map(HttpAnswer::json);
                    } catch (PluginFailure e) {
                        e.rethrowBadInput();
                        return Optional.of(HttpAnswer.refusal(500, Text.printable(String.valueOf(e.getMessage()))));
                    }
                });
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    /** A plus sign stands for a blank, but for that of a time's zone, which people do not escape. */
    private static String decodeValue(String text) {
        return URLDecoder.decode(text.replaceFirst("(?i)((?::|%3A)\\d\\d(?:\\.\\d+)?)\\+(?=\\d)", "$1%2B"), UTF_8);
    }
}
