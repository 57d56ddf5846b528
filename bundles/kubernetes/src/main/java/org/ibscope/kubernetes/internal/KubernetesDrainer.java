package org.ibscope.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.ibscope.drain.Drainer;
import org.ibscope.drain.SimulationGuard;
import org.ibscope.fabric.check.Setting;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Sets a node's condition, and may cordon it. It evicts nothing. */
@Component
public final class KubernetesDrainer implements Drainer {
    private static final Setting CORDON =
            Setting.flag("cordon", "With --drain kubernetes: also cordon the node, so that it gets no new pods.");
    private static final String NODES = "/api/v1/nodes";
    private static final int PAGE = 200, TRIES = 5;

    private final ApiClient api;
    private final SimulationGuard guard;

    @Activate
    public KubernetesDrainer(BundleContext context) {
        this(System.getenv(), Path.of("/var/run/secrets/kubernetes.io/serviceaccount"), SimulationGuard.of(context));
    }

    public KubernetesDrainer(Map<String, String> environment, Path serviceAccount, SimulationGuard guard) {
        this.guard = guard;
        api = new ApiClient(new ClusterAccess(environment, serviceAccount));
    }

    @Override
    public String name() {
        return "kubernetes";
    }

    @Override
    public List<Setting> options() {
        return List.of(CORDON, ClusterAccess.KUBECONFIG, ClusterAccess.CONTEXT, SimulationGuard.OPTION);
    }

    @Override
    public Map<String, State> hosts(Map<String, String> options) {
        Map<String, State> hosts = new HashMap<>();
        String next = "";
        do {
            JsonInput page = api.get(NODES + "?limit=" + PAGE + "&continue=" + encode(next), options);
            Kubeconfig.items(page, "items").map(ClusterNode::of).forEach(node -> hosts.put(node.name(), node.state()));
            next = Kubeconfig.text(page.get("metadata"), "continue");
        } while (!next.isEmpty());
        return hosts;
    }

    @Override
    public boolean drain(String host, String reason, Map<String, String> options) {
        // The cordon comes first: a node with only the condition would pass for drained, and still get pods.
        if (!setCordon(host, State.IN_SERVICE, node -> options.containsKey(CORDON.name()), options)) {
            return false;
        }
        try {
            setCondition(host, true, reason, options);
        } catch (IbException e) {
            // No cordon is to stay without its reason.
            setCordon(host, State.OURS, node -> node.isOurCordon() && !node.hasCondition(), options);
            throw e;
        }
        return true;
    }

    @Override
    public boolean release(String host, Map<String, String> options) {
        if (!setCordon(host, State.OURS, ClusterNode::isOurCordon, options)) {
            return false;
        }
        setCondition(host, false, "ibscope has released the node", options);
        return true;
    }

    /** Returns whether the node is in that state. If so, and if it is wanted, cordons one in service and uncordons ours. */
    private boolean setCordon(
            String host, State expected, Predicate<ClusterNode> isWanted, Map<String, String> options) {
        for (int tries = 1; ; tries++) {
            Optional<ClusterNode> node = read(host, options).filter(found -> found.state() == expected);
            try {
                // With the version, the patch fails if anyone has changed the node since we looked.
                node.filter(isWanted)
                        .ifPresent(found -> patch(
                                encode(host),
                                Json.object()
                                        .put("metadata", Json.object().put("resourceVersion", found.version()))
                                        .put("spec", Json.object().put("unschedulable", expected == State.IN_SERVICE)),
                                options));
                return node.isPresent();
            } catch (ApiClient.Conflict e) {
                if (tries == TRIES) {
                    throw e;
                }
            }
        }
    }

    private void setCondition(String host, boolean isFault, String message, Map<String, String> options) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Json condition = Json.object()
                .put("type", ClusterNode.CONDITION)
                .put("status", isFault ? "True" : "False")
                .put("reason", isFault ? "FaultFound" : "NoFaultFound")
                .put("message", message)
                .put("lastHeartbeatTime", now)
                .put("lastTransitionTime", now);
        patch(
                encode(host) + "/status",
                Json.object().put("status", Json.object().put("conditions", List.of(condition))),
                options);
    }

    private void patch(String part, Json patch, Map<String, String> options) {
        guard.beforeWrite("Kubernetes", options);
        api.patch(NODES + "/" + part + "?fieldManager=" + ClusterNode.MANAGER, patch, options);
    }

    /** A list of one, so that the role needs no "get". */
    private Optional<ClusterNode> read(String host, Map<String, String> options) {
        return Kubeconfig.items(api.get(NODES + "?fieldSelector=" + encode("metadata.name=" + host), options), "items")
                .map(ClusterNode::of)
                .filter(node -> node.name().equals(host))
                .findFirst();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
