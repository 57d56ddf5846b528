package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.drain.Drainer;
import org.ibscope.drain.Drainer.State;
import org.ibscope.drain.SimulationGuard;
import org.ibscope.kubernetes.internal.KubernetesDrainer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against a real API server, with the shipped roles. Each test has nodes of its own. */
class KubernetesIT {
    private static final Path SHIPPED = Outcome.HOME.resolve("share/kubernetes");
    private static final String CA = "certificate-authority: ca.crt", CONDITION = "InfiniBandFabricFault";

    private static KubeCluster cluster;
    private static String token;
    private static Path account;

    @BeforeAll
    static void start() throws Exception {
        KubeCluster.require();
        cluster = new KubeCluster();
        Files.writeString(
                cluster.folder.resolve("nodes"),
                Stream.of("node003", "node004", "node017", "odd", "theirs", "again", "verbs")
                        .map("""
                                {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "%s.example.com", "labels": {"rack": "7"}},
                                 "status": {"conditions": [{"type": "Ready", "status": "True"}]}}
                                """::formatted)
                        .collect(Collectors.joining()));
        cluster.sh(
                        "kubectl create --validate=false -f nodes -f '%1$s/rbac.yaml' -f '%1$s/rbac-cordon.yaml'; kubectl -n kube-system create token ibscope >token"
                                .formatted(SHIPPED))
                .expect(0);
        token = Files.readString(cluster.folder.resolve("token")).strip();
        account = cluster.kubeconfig("account", CA, "token: " + token);
        cluster.await(() -> cluster.sh("kubectl --kubeconfig account auth can-i patch nodes")
                        .status()
                == 0);
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    private static Drainer drainer(Map<String, String> environment) {
        return new KubernetesDrainer(environment, cluster.folder, new SimulationGuard(false));
    }

    private static Map<String, String> cordoning(Path kubeconfig) {
        return Map.of("kubeconfig", kubeconfig.toString(), "cordon", "");
    }

    private static JsonNode condition(JsonNode node, String type) {
        return node.at("/status/conditions")
                .valueStream()
                .filter(each -> each.get("type").asText().equals(type))
                .findFirst()
                .orElse(node.path("absent"));
    }

    /** The status of our condition, and whether it is cordoned. */
    private static String state(String name) {
        JsonNode node = cluster.node(name);
        assertThat(condition(node, "Ready").path("status").asText()).isEqualTo("True");
        return condition(node, CONDITION).path("status").asText("absent")
                + (node.at("/spec/unschedulable").asBoolean() ? " cordoned" : "");
    }

    @Test
    void aHostGoesThroughAFaultAtTheSwitchItsDrainAndItsRelease() throws Exception {
        Path folder = Outcome.scratchFolder(),
                socket = Files.createTempDirectory("kube").resolve("socket");
        Map<String, String> environment = Map.of("IBSCOPE_STATE", folder.toString());
        try (Background service = new Background(
                environment,
                Outcome.IBSCOPE,
                "--socket",
                socket,
                "--demo",
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--drain",
                "kubernetes",
                "--cordon",
                "--drain-simulated",
                "--kubeconfig",
                account,
                "--hold",
                1,
                "--drain-quiet",
                "1s")) {
            service.text("api/v1/findings");
            Outcome.run(environment, Outcome.IBSCOPE, "--socket", socket, "sim", "rate", "leaf01", 3, "1xSDR")
                    .expect(0);
            service.await(() -> service.text("api/v1/events"), events -> events.contains("Drained node003"));
            assertThat(state("node003.example.com")).isEqualTo("True cordoned");
            assertThat(condition(cluster.node("node003.example.com"), CONDITION)
                            .get("message")
                            .asText())
                    .contains("leaf01 port 3");
            assertThat(state("node004.example.com")).isEqualTo("absent");

            Outcome.run(environment, Outcome.IBSCOPE, "--socket", socket, "sim", "rate", "leaf01", 3, "4xHDR")
                    .expect(0);
            String events = service.await(() -> service.text("api/v1/events"), all -> all.contains("Released node003"));
            assertThat(state("node003.example.com")).isEqualTo("False");
            assertThat(events + service.log() + service.text("metrics")).doesNotContain(token);
        } finally {
            Files.deleteIfExists(socket);
        }
    }

    @Test
    void theLabelsAreAcceptedAndNoNodeIsCreated() throws Exception {
        Path names = Files.writeString(
                cluster.folder.resolve("names"), "0xb8599f0300d00060 \"_MF0;leaf 02:MQM9700/U1 $(x)_\"\n");
        Files.writeString(
                cluster.folder.resolve("label.sh"),
                InProcess.ibscope(
                                "--demo",
                                "topology",
                                "--format",
                                "kubernetes",
                                "--node-name-map",
                                names,
                                "--nodes",
                                "node[003,005,017].example.com")
                        .expect(0)
                        .out());
        assertThat(cluster.sh("sh label.sh").expect(1).err())
                .contains("\"node005.example.com\" not found", "found no Kueue");
        assertThat(cluster.node("node003.example.com").at("/metadata/labels"))
                .hasToString(
                        "{\"fabric.topograph.run/tier-0\":\"leaf01\",\"fabric.topograph.run/tier-1\":\"spine01\",\"rack\":\"7\"}");
        assertThat(cluster.node("node017.example.com")
                        .at("/metadata/labels/fabric.topograph.run~1tier-0")
                        .asText())
                .isEqualTo("x_MF0-leaf-02-MQM9700-U1-x-_x");

        // A stand-in for Kueue's definition, which takes any content.
        cluster.sh("""
                kubectl create --validate=false -f - <<END
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: topologies.kueue.x-k8s.io}
                spec:
                  group: kueue.x-k8s.io
                  scope: Cluster
                  names: {kind: Topology, plural: topologies}
                  versions:
                  - {name: v1beta2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                END
                """).expect(0);
        cluster.await(() -> cluster.sh("sh label.sh").out().contains("topology.kueue.x-k8s.io/infiniband"));
        assertThat(cluster.sh("kubectl get -o json topology infiniband")
                        .json()
                        .get("spec")
                        .findValuesAsText("nodeLabel"))
                .containsExactly(
                        "fabric.topograph.run/tier-1", "fabric.topograph.run/tier-0", "kubernetes.io/hostname");
    }

    @Test
    void anothersCordonIsNeverLifted() {
        Drainer drainer = drainer(Map.of());
        Map<String, String> options = cordoning(account), plain = Map.of("kubeconfig", account.toString());
        String theirs = "theirs.example.com", again = "again.example.com";
        assertThat(drainer.drain(theirs, "a \"bad\" cable\\", plain)).isTrue();
        assertThat(state(theirs)).isEqualTo("True");
        assertThat(drainer.drain(again, "bad", options)).isTrue();
        cluster.sh("kubectl uncordon " + again + "; kubectl cordon " + again + " " + theirs)
                .expect(0);
        for (String node : List.of(theirs, again)) {
            assertThat(drainer.release(node, options)).isTrue();
            assertThat(drainer.hosts(options)).containsEntry(node, State.OTHERS);
            assertThat(drainer.drain(node, "bad", options)).isFalse();
            assertThat(drainer.release(node, options)).isFalse();
            assertThat(state(node)).isEqualTo("False cordoned");
        }
        assertThat(drainer.drain("gone", "bad", options)).isFalse();
    }

    @Test
    void aSimulatedFabricChangesNoNodeUnlessAsked() {
        Drainer drainer = new KubernetesDrainer(Map.of(), cluster.folder, new SimulationGuard(true));
        assertThatThrownBy(() -> drainer.drain("node017.example.com", "bad", cordoning(account)))
                .hasMessageContaining("--drain-simulated");
        assertThat(state("node017.example.com")).isEqualTo("absent");
    }

    @Test
    void ourCordonIsKnownAfterARestartAndOthersChanges() {
        String node = "odd.example.com";
        assertThat(drainer(Map.of()).drain(node, "bad", cordoning(account))).isTrue();
        cluster.sh("kubectl taint node %1$s a=b:NoSchedule; kubectl label node %1$s a=b".formatted(node))
                .expect(0);
        assertThat(drainer(Map.of()).release(node, Map.of("kubeconfig", account.toString())))
                .isTrue();
        assertThat(state(node)).isEqualTo("False");
    }

    @Test
    void eachVerbOfTheRolesIsNeeded() throws Exception {
        List<String> granted =
                cluster.sh("kubectl get -o json clusterrole ibscope ibscope-cordon").json().findValues("rules").stream()
                        .flatMap(JsonNode::valueStream)
                        .flatMap(rule -> rule.get("verbs")
                                .valueStream()
                                .flatMap(verb -> rule.get("resources")
                                        .valueStream()
                                        .map(resource -> verb.asText() + " " + resource.asText())))
                        .toList();
        assertThat(granted).containsExactly("list nodes", "patch nodes/status", "patch nodes");
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < granted.size(); i++) {
            script.append("kubectl create clusterrole only%d --verb=%s\n"
                    .formatted(i, granted.get(i).replace(" ", " --resource=")));
            script.append(
                    "kubectl create serviceaccount -n kube-system lacks%1$d; kubectl create token -n kube-system lacks%1$d >lacks%1$d.token\n"
                            .formatted(i));
            script.append(
                    "kubectl create clusterrolebinding only%d --clusterrole=only%<d --serviceaccount=kube-system:lacks%d --serviceaccount=kube-system:lacks%d\n"
                            .formatted(i, (i + 1) % 3, (i + 2) % 3));
        }
        cluster.sh(script.toString()).expect(0);
        cluster.await(() -> cluster.sh("kubectl auth can-i patch nodes --as system:serviceaccount:kube-system:lacks1")
                        .status()
                == 0);
        String node = "verbs.example.com";
        Path lacking = null;
        for (int i = 0; i < granted.size(); i++) {
            lacking = cluster.kubeconfig("lacks" + i, CA, "tokenFile: lacks" + i + ".token");
            Map<String, String> options = cordoning(lacking);
            assertThatThrownBy(() -> drainer(Map.of()).drain(node, "bad", options))
                    .hasMessageContainingAll(
                            "403", "cannot " + granted.get(i).replace(" ", " resource \"") + "\"", "rbac.yaml");
            assertThat(state(node)).isEqualTo("absent");
        }
        // Without --cordon, the first role is enough.
        Map<String, String> plain = Map.of("kubeconfig", lacking.toString());
        assertThat(drainer(Map.of()).drain(node, "bad", plain)).isTrue();
        assertThat(drainer(Map.of()).release(node, plain)).isTrue();
    }

    private static String base64(String file) throws IOException {
        return Base64.getEncoder().encodeToString(Files.readAllBytes(cluster.folder.resolve(file)));
    }

    private static Map<String, State> hosts(String clusterMembers, String userMembers) throws IOException {
        return drainer(Map.of()).hosts(cordoning(cluster.kubeconfig("trial", clusterMembers, userMembers)));
    }

    @Test
    void credentialsAreTakenInEachUsualForm() throws IOException {
        cluster.sh("""
                cat ec.crt ec.key >both.pem
                cat >plugin <<'END'
                #!/bin/sh
                printf '{"kind": "ExecCredential", "status": {"token": "%s", "expirationTimestamp": "2100-01-01T00:00:00Z"}}' "$1$REST"
                END
                chmod +x plugin; mkdir -p home/.kube; cp account home/.kube/config; cp ca.crt home/.kube
                printf 'current-context: lab\\ncontexts: [{name: lab, context: {cluster: lab, user: other}}]\\nusers: [{name: other, user: {tokenFile: token}}]' >first
                """).expect(0);
        for (String user : List.of(
                "client-certificate-data: " + base64("rsa.crt") + ", client-key-data: " + base64("rsa.key"),
                "client-certificate: ec.crt, client-key: ec.key",
                "client-certificate: ec.crt, client-key: pkcs8.key",
                "client-certificate: both.pem, client-key: both.pem",
                "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, args: [%s], env: [{name: REST, value: '%s'}]}"
                        .formatted(token.substring(0, 9), token.substring(9)))) {
            assertThat(hosts("certificate-authority-data: " + base64("ca.crt") + ", tls-server-name: api.test", user))
                    .hasSize(7);
        }
        Path stale = cluster.kubeconfig("stale", CA, "token: stale");
        for (Map<String, String> environment : List.of(
                Map.of("HOME", cluster.folder + "/home"),
                Map.of("KUBECONFIG", cluster.folder + "/absent:" + cluster.folder + "/first:" + stale),
                Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1", "KUBERNETES_SERVICE_PORT", "" + cluster.port))) {
            assertThat(drainer(environment).hosts(Map.of())).hasSize(7);
        }
    }

    @Test
    void aRenewedTokenIsReadAndAnotherCurrentContextIsNot() throws IOException {
        Path file = Files.writeString(cluster.folder.resolve("renewed"), "expired-secret");
        Path config = cluster.kubeconfig("renewing", CA, "tokenFile: renewed");
        Drainer drainer = drainer(Map.of());
        assertThatThrownBy(() -> drainer.hosts(cordoning(config)))
                .hasMessageContaining("401")
                .hasMessageNotContaining("secret");
        Files.writeString(file, token + "\n");
        Files.writeString(config, Files.readString(config).replace("current-context: lab", "current-context: other"));
        assertThat(drainer.hosts(cordoning(config))).hasSize(7);
    }

    @Test
    void aServerThatCannotBeVerifiedIsRefused() throws IOException {
        Path misnamed = Files.writeString(
                cluster.folder.resolve("misnamed"), Files.readString(account).replace("127.0.0.1", "localhost"));
        assertThatThrownBy(() -> drainer(Map.of()).hosts(cordoning(misnamed)))
                .hasMessageStartingWith("cannot verify Kubernetes at localhost");
        for (String members : List.of("certificate-authority: ec.crt", "extensions: []")) {
            assertThatThrownBy(() -> hosts(members, "tokenFile: token"))
                    .hasMessageStartingWith("cannot verify Kubernetes at 127.0.0.1");
        }
    }
}
