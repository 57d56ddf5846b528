package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A server that a test has started. Its address is read from its log, where it must print "listening on 127.0.0.1:PORT". */
final class Background implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final URI address;
    private final Process process;
    private final Path log;

    Background(Map<String, String> environment, Object... command) throws IOException {
        log = Files.createTempFile(Outcome.ROOT.resolve("itests/target"), "server", ".log");
        ProcessBuilder builder =
                Outcome.process(environment, command).redirectErrorStream(true).redirectOutput(log.toFile());
        // A test's service ends before the optimizing compiler would pay for itself. SocketIT runs one with it.
        builder.environment().putIfAbsent("IBSCOPE_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        process = builder.start();
        try {
            Pattern listening = Pattern.compile("(?i)listening on.*?(127\\.0\\.0\\.1:[1-9]\\d*)\\D");
            address = URI.create("http://"
                    + await(
                                    () -> listening
                                            .matcher(log())
                                            .results()
                                            .map(found -> found.group(1))
                                            .findFirst(),
                                    Optional::isPresent)
                            .orElseThrow()
                    + "/");
        } catch (AssertionError e) {
            close();
            throw e;
        }
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    HttpResponse<byte[]> send(String method, String path, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.noBody());
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    /** Gets a page, and asks again while the server answers 503. */
    String text(String path) {
        HttpResponse<byte[]> response = await(() -> send("GET", path), answer -> answer.statusCode() != 503);
        String body = new String(response.body(), UTF_8);
        assertThat(response.statusCode()).as(body).isEqualTo(200);
        return body;
    }

    JsonNode json(String path) throws IOException {
        return new ObjectMapper().readTree(text(path));
    }

    /** Polls until a value is accepted, and returns that value. Fails if the server ends first. */
    <T> T await(Callable<T> poll, Predicate<T> accepted) {
        try {
            for (long start = System.nanoTime(); ; Thread.sleep(100)) {
                T seen = poll.call();
                if (accepted.test(seen)) {
                    return seen;
                }
                assertThat(process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos())
                        .as("still waiting, with %s, after:%n%s", seen, log())
                        .isTrue();
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** Sends a signal, such as STOP or CONT. */
    void signal(String name) {
        Outcome.run(Map.of(), "sh", "-c", "kill -" + name + " " + process.pid()).expect(0);
    }

    /** Sends SIGTERM, and gives the exit status. */
    int stop() throws InterruptedException {
        process.destroy();
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    /** Kills the server and its children with SIGKILL. */
    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
