package org.ibscope.itests;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, driven over WebDriver. An alert that a page opens fails the next call. */
final class Browser implements AutoCloseable {
    /** WebDriver's codes for keys. */
    static final String ENTER = "\uE007", ESCAPE = "\uE00C", UP = "\uE013";

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Pattern LISTENING = Pattern.compile("started successfully on port (\\d+)\\.");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String address;

    /** Skips the test, or with -Dlab=required fails it, unless Chromium and its driver are on the PATH. */
    Browser() throws IOException {
        List<String> found = Lab.require(
                        "command -v chromium && command -v chromedriver && id -u",
                        "the page's tests need: apt-get install chromium chromium-driver")
                .lines()
                .toList();
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--window-size=1440,960",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                // So that nothing is still moving when a test points at it.
                "--force-prefers-reduced-motion"));
        if (found.get(2).equals("0")) {
            flags.add("--no-sandbox");
        }
        Path log = Files.createTempFile(Outcome.ROOT.resolve("itests/target"), "chromedriver", ".log");
        driver = new ProcessBuilder(found.get(1), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            address = "http://127.0.0.1:"
                    + poll("a port in " + log, () -> {
                        Matcher port = LISTENING.matcher(Files.readString(log));
                        return port.find() ? port.group(1) : null;
                    })
                    + "/session";
            Map<String, Object> wanted = Map.of(
                    "goog:chromeOptions",
                    Map.of("binary", found.get(0), "args", flags),
                    "goog:loggingPrefs",
                    Map.of("browser", "WARNING"));
            JsonNode session = post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
            address += "/" + session.get("sessionId").asText();
        } catch (AssertionError e) {
            stop();
            throw e;
        }
    }

    void open(URI page) {
        post("/url", Map.of("url", page.toString()));
    }

    /** Runs a function's body in the page, and gives what it returns or promises. */
    JsonNode run(String script, Object... arguments) {
        return post("/execute/sync", Map.of("script", script, "args", List.of(arguments)));
    }

    /** The text of each element that matches and is shown, once the page has drawn what it was about to. */
    List<String> texts(String selector) {
        settle();
        return run(
                        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                        selector)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** Waits until an element that matches holds some text. */
    void await(String selector, String text) {
        poll(
                "'" + text + "' in " + selector,
                () -> texts(selector).stream()
                        .filter(shown -> shown.contains(text))
                        .findAny()
                        .orElse(null));
    }

    /** Clicks with the mouse where the first match is, on whatever takes the pointer there. */
    void click(String selector) {
        settle();
        JsonNode at = run("""
                const element = document.querySelector(arguments[0]);
                element.scrollIntoView({block: 'nearest'});
                const box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
                """, selector);
        act(
                "pointer",
                List.of(
                        Map.of("type", "pointerMove", "x", at.get(0), "y", at.get(1)),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerUp", "button", 0)));
    }

    /** Presses keys, wherever the focus is. */
    void type(String keys) {
        act(
                "key",
                keys.codePoints()
                        .mapToObj(Character::toString)
                        .flatMap(key ->
                                List.of("keyDown", "keyUp").stream().map(type -> Map.of("type", type, "value", key)))
                        .toList());
    }

    /** The console's errors and warnings since the last call, breaches of the page's policy among them. */
    List<String> complaints() {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    private void settle() {
        run("return (async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); })()");
    }

    private void act(String device, List<?> actions) {
        post("/actions", Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
    }

    private JsonNode post(String path, Object body) {
        return send("POST", path, JSON.valueToTree(body).toString());
    }

    private JsonNode send(String method, String path, String body) {
        try {
            HttpResponse<String> response = http.send(
                    HttpRequest.newBuilder(URI.create(address + path))
                            .timeout(PATIENCE)
                            .method(method, HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            JsonNode value = JSON.readTree(response.body()).get("value");
            assertThat(response.statusCode())
                    .as("%s: %s", path, value.path("message"))
                    .isEqualTo(200);
            return value;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String poll(String what, Callable<String> look) {
        try {
            for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); Thread.sleep(50)) {
                String found = look.call();
                if (found != null) {
                    return found;
                }
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        throw new AssertionError("waited in vain for " + what);
    }

    private void stop() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroy();
    }

    @Override
    public void close() {
        try {
            send("DELETE", "", "");
        } finally {
            stop();
        }
    }
}
