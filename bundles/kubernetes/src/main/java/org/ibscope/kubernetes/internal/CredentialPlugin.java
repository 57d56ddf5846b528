package org.ibscope.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ibscope.kubernetes.internal.Kubeconfig.items;
import static org.ibscope.kubernetes.internal.Kubeconfig.text;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.ibscope.mad.MadException;
import org.ibscope.process.ProgramRun;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Runs a kubeconfig's {@code exec}, as clouds and single sign-on use it, and keeps the answer until it expires. */
final class CredentialPlugin {
    private static final int SECONDS = 30;

    private record Answer(String question, Credentials credentials, Instant expiry) {}

    private final Map<String, String> environment;
    private @Nullable Answer kept;

    CredentialPlugin(Map<String, String> environment) {
        this.environment = environment;
    }

    void forget() {
        kept = null;
    }

    Credentials credentials(Path file, JsonInput exec, Endpoint endpoint) {
        String question = endpoint + Json.object().put("exec", exec.copy()).line();
        if (kept == null
                || !kept.question.equals(question)
                || kept.expiry.isBefore(Instant.now().plusSeconds(SECONDS))) {
            String output = run(process(file, exec, endpoint), exec);
            try {
                JsonInput status = JsonInput.parse(file, output).get("status");
                String expiry = text(status, "expirationTimestamp");
                kept = new Answer(
                        question,
                        new Credentials(
                                text(status, "token"),
                                text(status, "clientCertificateData"),
                                text(status, "clientKeyData")),
                        expiry.isEmpty()
                                ? Instant.MAX
                                : OffsetDateTime.parse(expiry).toInstant());
            } catch (InputException | DateTimeParseException e) {
                // The parser's message may hold the token.
                throw exec.problem("the program printed no ExecCredential");
            }
        }
        return kept.credentials;
    }

    private ProcessBuilder process(Path file, JsonInput exec, Endpoint endpoint) {
        String program = exec.get("command").text();
        List<String> command = new ArrayList<>();
        command.add(
                program.contains("/")
                        ? file.toAbsolutePath().resolveSibling(program).toString()
                        : program);
        items(exec, "args").forEach(argument -> command.add(argument.text()));
        Json spec = Json.object().put("interactive", false);
        if (exec.get("provideClusterInfo").optional().map(JsonInput::flag).orElse(false)) {
            spec.put(
                    "cluster",
                    Json.object()
                            .put("server", endpoint.server())
                            .put(
                                    "certificate-authority-data",
                                    Base64.getEncoder()
                                            .encodeToString(
                                                    endpoint.authorities().getBytes(UTF_8))));
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        Map<String, String> variables = builder.environment();
        variables.clear();
        variables.putAll(environment);
        items(exec, "env").forEach(each -> variables.put(text(each, "name"), text(each, "value")));
        variables.put(
                "KUBERNETES_EXEC_INFO",
                Json.object()
                        .put("apiVersion", exec.get("apiVersion").text())
                        .put("kind", "ExecCredential")
                        .put("spec", spec)
                        .line());
        return builder;
    }

    private static String run(ProcessBuilder builder, JsonInput exec) {
        try {
            ProgramRun run = ProgramRun.of(builder, "", Duration.ofSeconds(SECONDS));
            if (run.status() != 0) {
                throw exec.problem("the program exited " + run.status() + "; kubectl shows its message");
            }
            return run.out();
        } catch (IOException e) {
            throw exec.problem(UserFiles.cause(e));
        } catch (TimeoutException e) {
            throw exec.problem("the program gave no answer within " + SECONDS + " s");
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        }
    }
}
