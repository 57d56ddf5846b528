package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real serve, and a chat server of the test's own. */
class NotifyIT {
    private static final String SECRET = "s3cr3t";

    @TempDir
    Path folder;

    private final List<JsonNode> posts = new CopyOnWriteArrayList<>();
    private volatile int status = 200;

    private HttpServer chat() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            JsonNode post = new ObjectMapper().readTree(exchange.getRequestBody());
            int answer = status;
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
            if (answer == 200) {
                posts.add(post);
            }
        });
        server.start();
        Files.writeString(
                folder.resolve("hooks"),
                "http://127.0.0.1:" + server.getAddress().getPort() + "/" + SECRET + " only=link-lost\n");
        return server;
    }

    private Object[] command(Object... arguments) {
        return Stream.concat(
                        Stream.of(Outcome.IBSCOPE, "--socket", folder.resolve("socket"), "--demo"),
                        Stream.of(arguments))
                .toArray();
    }

    private Map<String, String> environment() {
        return Map.of("IBSCOPE_STATE", folder.resolve("state").toString());
    }

    private Background serve(Path program) throws IOException {
        return new Background(
                environment(),
                command(
                        "serve",
                        "--listen",
                        "127.0.0.1:0",
                        "--interval",
                        1,
                        "--hold",
                        1,
                        "--notify-wait",
                        0,
                        "--notify-file",
                        folder.resolve("hooks"),
                        "--on-event",
                        program));
    }

    private String told() {
        return posts.stream().map(post -> post.get("text").asText()).collect(Collectors.joining("\n"));
    }

    @Test
    void aMessageThatFailedOutlastsAKillAndTheAllClearFollows() throws Exception {
        Path given = folder.resolve("on event.out"), followed = folder.resolve("followed");
        Path program = Files.writeString(folder.resolve("on event"), "#!/bin/sh\ncat >> \"$0.out\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        HttpServer chat = chat();
        Process follower = null;
        status = 503;
        try {
            try (Background service = serve(program)) {
                assertThat(service.text("metrics")).contains("ibscope_notify_failing 0");
                follower = Outcome.process(environment(), command("events", "--follow", "--json"))
                        .redirectOutput(followed.toFile())
                        .start();
                service.await(() -> Files.readString(followed), text -> text.contains("\"started\""));
                Outcome.run(environment(), command("sim", "pull", "node003", 1)).expect(0);
                service.await(() -> Files.readString(followed), text -> text.contains("answered HTTP 503"));
                assertThat(Files.readString(followed)).containsOnlyOnce("\"type\":\"started\"");
                assertThat(service.text("metrics"))
                        .contains("ibscope_notify_failing 1")
                        .doesNotContain(SECRET);
                service.await(() -> Files.readString(given), text -> text.contains("\"type\":\"link-down\""));
                assertThat(service.log()).doesNotContain(SECRET);
            }
            status = 200;
            // The new simulator has the cable again.
            try (Background service = serve(program)) {
                service.await(this::told, text -> text.contains("all clear"));
                assertThat(told())
                        .contains("subnet sim0", "To do: ", "Closed, ")
                        .containsOnlyOnce("Affects: node003\n");
                service.await(service::log, log -> log.contains("notified: Told URL 1"));
            }
        } finally {
            chat.stop(0);
            Optional.ofNullable(follower).ifPresent(Process::destroyForcibly);
        }
    }

    @Test
    void theTestMessageSaysWhetherItArrived() throws IOException {
        HttpServer chat = chat();
        Path hooks = folder.resolve("hooks");
        try {
            InProcess.ibscope("notify-test", "--dry-run", hooks).expect(0);
            assertThat(posts).isEmpty();
            assertThat(InProcess.ibscope("notify-test", hooks).expect(0).out()).endsWith(": sent\n");
            status = 404;
            assertThat(InProcess.ibscope("notify-test", hooks).expect(1).out())
                    .contains("HTTP 404")
                    .doesNotContain(SECRET);
            assertThat(told()).containsOnlyOnce("This is a test");
        } finally {
            chat.stop(0);
        }
    }
}
