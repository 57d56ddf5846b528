package org.ibscope.notify.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Optional;

/** Posts to a webhook. What it says of a failure is in its own words, since an exception or an answer may quote the URL. */
final class Poster {
    private static final Duration DEADLINE = Duration.ofSeconds(15);

    /** @param pause how long the server asked us to wait */
    record Failure(String cause, Duration pause) {}

    /** It follows no redirect. */
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(DEADLINE)
            .build();

    /** Empty if the server took it. */
    Optional<Failure> post(Webhook hook, String json) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(hook.url())
                .timeout(DEADLINE)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        try {
            // The deadline ends with the headers, so the body is left unread.
            HttpResponse<InputStream> answer = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            int status = answer.statusCode();
            Duration pause = answer.headers()
                    .firstValue("Retry-After")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                    .orElse(Duration.ZERO);
            return status / 100 == 2
                    ? Optional.empty()
                    : Optional.of(new Failure("the server answered HTTP " + status + hint(status), pause));
        } catch (HttpTimeoutException e) {
            return failed("no answer in " + DEADLINE.toSeconds() + " s");
        } catch (ConnectException e) {
            return failed("cannot connect to its host");
        } catch (IOException | IllegalArgumentException e) {
            return failed("the connection failed with " + e.getClass().getSimpleName());
        }
    }

    private static String hint(int status) {
        return switch (status) {
            case 301, 302, 307, 308 -> " (a redirect, which is not followed)";
            case 400, 401, 403, 404, 410 -> " (the webhook may be mistyped or deleted)";
            case 429 -> " (too many messages)";
            default -> "";
        };
    }

    private static Optional<Failure> failed(String cause) {
        return Optional.of(new Failure(cause, Duration.ZERO));
    }
}
