package org.ibscope.monitor.internal.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves on threads of its own, from what the last sweep left, so that no client can hold a sweep up. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

    /** A slow client holds a thread, so each connection may have one. */
    private static final int CONNECTIONS = 4000;

    private static final int BACKLOG = 1024, BUFFER = 1 << 16;

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Cache-Control",
            "no-store",
            "Vary",
            "Accept-Encoding");

    private final AccessGuard guard;
    private final HttpRouter routes;
    private final HttpServer server;
    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                Thread thread = new Thread(work, "ibscope-http");
                thread.setDaemon(true);
                return thread;
            });

    public WebServer(AccessGuard guard, HttpRouter routes) {
        this.guard = guard;
        this.routes = routes;
        // The JDK's server takes its limits only from here. By default a stalled client keeps its thread for ever.
        Map.of(
                        "sun.net.httpserver.maxReqTime",
                        "10",
                        "sun.net.httpserver.maxRspTime",
                        "120",
                        "jdk.httpserver.maxConnections",
                        Integer.toString(CONNECTIONS),
                        "sun.net.httpserver.maxIdleConnections",
                        Integer.toString(CONNECTIONS),
                        "sun.net.httpserver.nodelay",
                        "true")
                .forEach(System.getProperties()::putIfAbsent);
        try {
            server = HttpServer.create(guard.address, BACKLOG);
        } catch (IOException e) {
            throw new InputException(
                    "cannot listen on " + guard.address.getHostString() + ":" + guard.address.getPort() + " ("
                            + e.getMessage() + "); --listen names another address",
                    e);
        }

        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    public String url() {
        String host = guard.address.getHostString();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort() + "/";
    }

    /** If the body fails midway, the exception drops the connection, so that half of it cannot pass for all. */
    private void handle(HttpExchange exchange) throws IOException {
        HttpAnswer answer = answer(exchange);
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", answer.type());
        boolean gzip = wantsGzip(exchange.getRequestHeaders().getFirst("Accept-Encoding"));
        if (gzip) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        boolean bare = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(answer.status(), bare ? -1 : 0);
        if (!bare) {
            OutputStream out = new BufferedOutputStream(
                    gzip ? new QuickGzip(exchange.getResponseBody()) : exchange.getResponseBody(), BUFFER);
            answer.body().write(out);
            out.close();
        }
        exchange.close();
    }

    private HttpAnswer answer(HttpExchange exchange) {
        if (!guard.knowsHost(exchange.getRequestHeaders().getFirst("Host"))) {
            return HttpAnswer.refusal(403, "This server answers only to localhost and to its own address.");
        }
        if (!guard.admits(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"ibscope\"");
            return HttpAnswer.refusal(401, "Give the token: as a bearer token, or as the password with any user name.");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            return HttpAnswer.refusal(405, "Nothing here can be changed.");
        }
        try {
            return routes.answer(exchange.getRequestURI());
        } catch (InputException e) {
            return HttpAnswer.refusal(400, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            LOG.warn("Could not answer a request: {}", e.toString());
            return HttpAnswer.refusal(500, "Internal error; the service's log has the cause.");
        }
    }

    private static boolean wantsGzip(@Nullable String accepted) {
        return accepted != null
                && Arrays.stream(accepted.split(",", -1))
                        .anyMatch(each -> each.strip().matches("(?i)gzip( *;(?! *q=0(\\.0*)?$).*)?"));
    }

    /** Metrics repeat themselves so much that the lowest level gives nearly all that there is to gain. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
