package org.ibscope.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ibscope.kubernetes.internal.ClusterAccess.Login;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only reads files: nothing here connects. */
class KubeconfigTest {
    private static final String CLEAN = """
            current-context: a
            contexts:
            - name: a
              context: {cluster: c, user: u}
            clusters:
            - name: c
              cluster:
                server: https://127.0.0.1:6443
            users:
            - name: u
              user:
                token: SECRET
            """;

    @TempDir
    Path folder;

    private Login login(byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("config"), content);
        return new ClusterAccess(Map.of(), folder).login(Map.of("kubeconfig", file.toString()));
    }

    private void refuses(String part, String instead, String message) {
        assertThatThrownBy(() -> login(CLEAN.replace(part, instead).getBytes(UTF_8)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("config", message)
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void aFileAsEditorsSaveItGivesTheSame() throws IOException {
        Login clean = login(CLEAN.getBytes(UTF_8));
        assertThat(clean.credentials().token()).isEqualTo("SECRET");
        assertThat(clean.toString()).contains("127.0.0.1:6443").doesNotContain("SECRET");
        for (byte[] saved : List.of(
                CLEAN.getBytes(UTF_16),
                ("\ufeff---\n# mine\n" + CLEAN).replace("\n", " \r\n\r\n").getBytes(UTF_8),
                CLEAN.replace("https://", "").getBytes(UTF_8))) {
            assertThat(login(saved)).isEqualTo(clean);
        }
    }

    @Test
    void whatIsUnsafeOrDamagedIsRefusedWithoutTheToken() {
        refuses("https:", "http:", "expected https://");
        refuses("https://", "https://me:SECRET@", "expected https://");
        refuses("6443", "6443\n    insecure-skip-tls-verify: true", "always verifies");
        refuses("6443", "6443\n    certificate-authority: absent", "no such file");
        refuses("SECRET", "SECRET: [", "12");
        refuses("SECRET", "SECRET SECRET", "has a blank");
        refuses("SECRET", "SECRET\n    as: root", "another user");
        refuses("token: SECRET", "client-key-data: SECRET!", "base 64");
        refuses("token: SECRET", "auth-provider: {name: oidc}", "expected token");
        refuses("token: SECRET", "exec: {apiVersion: v1, command: /bin/echo, args: [SECRET]}", "no ExecCredential");
        refuses("token: SECRET", "exec: {apiVersion: v1, command: /bin/false}", "exited 1");
        refuses("token: SECRET", "exec: {apiVersion: v1, command: ./absent}", "no such file");
        refuses("user: u", "user: v", "no user 'v'");
        refuses(CLEAN, "", "no current-context");
        refuses(CLEAN, "SECRET", "not a kubeconfig");
        refuses(CLEAN, "a: &a [*a]", "contains itself");
        assertThatThrownBy(() -> new ClusterAccess(Map.of(), folder).login(Map.of()))
                .hasMessageContaining("give --kubeconfig");
    }

    @Test
    void anyDamageIsReadOrRefusedWithoutTheToken() throws IOException {
        Random random = new Random(1);
        String marks = "\0\t\n :-[{\"'&*!#|%1";
        for (int i = 0; i < 500; i++) {
            byte[] damaged = CLEAN.getBytes(UTF_8);
            damaged[random.nextInt(damaged.length)] = (byte) marks.charAt(random.nextInt(marks.length()));
            try {
                assertThat(login(damaged).endpoint().server()).hasScheme("https");
            } catch (InputException e) {
                assertThat(e).hasMessageContaining("config").hasMessageNotContaining("SECRET");
            }
        }
    }
}
