package org.ibscope.kubernetes.internal;

import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.ibscope.kubernetes.internal.ClusterAccess.Login;
import org.ibscope.mad.MadException;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Requests to the API server. It follows no redirect, so a token goes to no other server. */
final class ApiClient {
    private static final Duration DEADLINE = Duration.ofSeconds(20);
    private static final Path ANSWER = Path.of("Kubernetes's answer");

    /** The object has changed since the version that a patch names. */
    static final class Conflict extends IbException {
        private static final long serialVersionUID = 1;

        Conflict(String message) {
            super(message);
        }
    }

    private record Connection(Login login, HttpClient http) {}

    private final ClusterAccess access;
    private @Nullable Connection connection;

    ApiClient(ClusterAccess access) {
        this.access = access;
    }

    JsonInput get(String path, Map<String, String> options) {
        return send(path, HttpRequest.newBuilder(), options);
    }

    /** A strategic merge, which keeps the other entries of a list. */
    void patch(String path, Json patch, Map<String, String> options) {
        send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/strategic-merge-patch+json")
                        .method("PATCH", HttpRequest.BodyPublishers.ofString(patch.line())),
                options);
    }

    private JsonInput send(String path, HttpRequest.Builder request, Map<String, String> options) {
        Login login = access.login(options);
        if (connection == null || !connection.login.equals(login)) {
            connection = new Connection(login, client(login));
        }
        URI server = login.endpoint().server();
        String token = login.credentials().token();
        request.uri(URI.create(server.toString().replaceFirst("/+$", "") + path))
                .header("Accept", "application/json")
                .header("User-Agent", "ibscope")
                .timeout(DEADLINE);
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        String who = "Kubernetes at " + server.getAuthority();
        HttpResponse<String> response =
                await(connection.http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()), who);
        // A proxy's page may repeat the request.
        String body = token.isEmpty() || response.statusCode() == 200
                ? response.body()
                : response.body().replace(token, "***");
        String refusal = who + " answered " + response.statusCode();
        return switch (response.statusCode()) {
            case 200 -> JsonInput.parse(ANSWER, body);
            case 401 -> {
                access.refused();
                throw new IbException(refusal + ": it does not accept the credentials, which may have expired");
            }
            case 403 ->
                throw new IbException(refusal + cause(body)
                        + ". Apply share/kubernetes/rbac.yaml, and for --cordon rbac-cordon.yaml");
            case 409 -> throw new Conflict(refusal + cause(body));
            default -> throw new IbException(refusal + cause(body));
        };
    }

    private static String cause(String body) {
        try {
            return ": "
                    + Text.printable(
                            JsonInput.parse(ANSWER, body).get("message").text());
        } catch (InputException e) {
            return "";
        }
    }

    /** The request's own timeout ends with the headers. */
    private static HttpResponse<String> await(Future<HttpResponse<String>> answer, String who) {
        try {
            return answer.get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            String message = Text.printable(String.valueOf(cause.getMessage()));
            throw new IbException(
                    cause instanceof SSLException
                            ? "cannot verify " + who + "; check its name and certificate-authority: "
                                    + message.replaceFirst(".*Exception: ", "")
                            : cause instanceof ConnectException
                                    ? "cannot connect to " + who
                                    : "no answer from " + who + ": " + message,
                    e);
        } catch (TimeoutException e) {
            throw new IbException("no answer from " + who + " within " + DEADLINE.toSeconds() + " s", e);
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        } finally {
            answer.cancel(true);
        }
    }

    private static HttpClient client(Login login) {
        Endpoint endpoint = login.endpoint();
        SSLParameters parameters = new SSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        if (!endpoint.serverName().isEmpty()) {
            try {
                parameters.setServerNames(List.of(new SNIHostName(endpoint.serverName())));
            } catch (IllegalArgumentException e) {
                throw new InputException("tls-server-name " + Text.quote(endpoint.serverName()) + " is no name", e);
            }
        }
        URI proxy = endpoint.proxy();
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(Tls.context(endpoint.authorities(), login.credentials()))
                .sslParameters(parameters)
                .proxy(ProxySelector.of(
                        proxy == null
                                ? null
                                : InetSocketAddress.createUnresolved(
                                        proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())))
                .build();
    }
}
