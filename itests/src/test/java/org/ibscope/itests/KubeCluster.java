package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A real kube-apiserver and etcd on loopback, with no kubelet and no controller. */
final class KubeCluster implements AutoCloseable {
    private static final Path BIN = Path.of(System.getenv().getOrDefault("IBLAB_KUBERNETES", "/nonexistent"), "bin");

    /** It has ca.crt, and for the user ibscope rsa.crt, rsa.key, ec.crt, ec.key and pkcs8.key, which is ec.key again. */
    final Path folder = Outcome.scratchFolder();

    final int port;
    private final List<Process> servers = new ArrayList<>();

    static void require() {
        Lab.require(
                "command -v openssl && cd '" + BIN + "' && ls etcd kube-apiserver kubectl",
                "needs openssl, and in IBLAB_KUBERNETES the folder of: micromamba create -p DIR -c conda-forge kubernetes-server kubernetes-client etcd");
    }

    KubeCluster() throws Exception {
        sh("""
                openssl genrsa -traditional -out rsa.key 2048
                openssl ecparam -name prime256v1 -genkey -out ec.key
                openssl pkey -in ec.key -out pkcs8.key
                for kind in rsa ec; do openssl req -x509 -key $kind.key -subj /CN=ibscope -out $kind.crt; done
                cat rsa.crt ec.crt >clients.crt
                openssl ecparam -name prime256v1 -genkey -noout -out server.key
                openssl req -x509 -key server.key -subj /CN=server -addext subjectAltName=IP:127.0.0.1,DNS:api.test -out ca.crt
                echo admin-token,admin,1,system:masters >tokens
                """).expect(0);
        String store, peers;
        try (ServerSocket one = free();
                ServerSocket two = free();
                ServerSocket three = free()) {
            port = one.getLocalPort();
            store = "http://127.0.0.1:" + two.getLocalPort();
            peers = "http://127.0.0.1:" + three.getLocalPort();
        }
        kubeconfig("admin", "certificate-authority: ca.crt", "token: admin-token");
        try {
            start(
                    "etcd",
                    "--unsafe-no-fsync --listen-client-urls=%1$s --advertise-client-urls=%1$s --listen-peer-urls=%2$s --initial-advertise-peer-urls=%2$s --initial-cluster=default=%2$s"
                            .formatted(store, peers));
            start(
                    "kube-apiserver",
                    "--etcd-servers=" + store + " --secure-port=" + port
                            + " --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none"
                            + " --tls-cert-file=ca.crt --tls-private-key-file=server.key --client-ca-file=clients.crt"
                            + " --service-account-key-file=server.key --service-account-signing-key-file=server.key"
                            + " --service-account-issuer=test --token-auth-file=tokens --authorization-mode=RBAC"
                            + " --service-cluster-ip-range=10.0.0.0/24");
            await(() -> sh("kubectl get --raw /readyz && kubectl get namespace kube-system")
                            .status()
                    == 0);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private static ServerSocket free() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private void start(String program, String options) throws IOException {
        servers.add(new ProcessBuilder(
                        Stream.concat(Stream.of(BIN.resolve(program).toString()), Stream.of(options.split(" ")))
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start());
    }

    void await(Callable<Boolean> condition) throws Exception {
        for (Instant end = Instant.now().plus(Duration.ofMinutes(2)); !condition.call(); Thread.sleep(300)) {
            assertThat(Instant.now().isBefore(end) && servers.stream().allMatch(Process::isAlive))
                    .as("still waiting; the servers' logs are in " + folder)
                    .isTrue();
        }
    }

    /** Writes one for this server, with these members of its cluster and its user. */
    Path kubeconfig(String name, String cluster, String user) throws IOException {
        return Files.writeString(folder.resolve(name), """
                apiVersion: v1
                kind: Config
                current-context: lab
                contexts:
                - name: lab
                  context: {cluster: lab, user: me}
                clusters:
                - name: lab
                  cluster: {server: "https://127.0.0.1:%d", %s}
                users:
                - name: me
                  user: {%s}
                """.formatted(port, cluster, user));
    }

    /** Runs a script in the folder, where kubectl is the administrator's. */
    Outcome sh(String script) {
        return Outcome.run(
                Map.of(
                        "PATH", BIN + ":" + System.getenv("PATH"),
                        "HOME", folder.toString(),
                        "KUBECONFIG", folder.resolve("admin").toString()),
                "sh",
                "-ec",
                "cd '" + folder + "'\n" + script);
    }

    JsonNode node(String name) {
        return sh("kubectl get -o json node " + name).expect(0).json();
    }

    @Override
    public void close() {
        servers.forEach(server -> server.destroyForcibly().onExit().join());
    }
}
