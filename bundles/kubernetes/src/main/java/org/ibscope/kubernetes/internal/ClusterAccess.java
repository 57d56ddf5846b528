package org.ibscope.kubernetes.internal;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** Finds the cluster where kubectl does. It reads the files each time, since tokens and certificates are renewed. */
final class ClusterAccess {
    static final Setting KUBECONFIG = Setting.file(
            "kubeconfig",
            "For --drain kubernetes. The default is KUBECONFIG, ~/.kube/config, or the pod's service account.");
    static final Setting CONTEXT =
            Setting.value("kube-context", "NAME", "The kubeconfig's context. The default is its current one.");

    record Login(Endpoint endpoint, Credentials credentials) {}

    private final Map<String, String> environment;
    private final Path serviceAccount;
    private final CredentialPlugin plugin;

    /** Kept, so that someone's {@code kubectl config use-context} does not send us to another cluster. */
    private @Nullable String firstContext;

    ClusterAccess(Map<String, String> environment, Path serviceAccount) {
        this.environment = environment;
        this.serviceAccount = serviceAccount;
        plugin = new CredentialPlugin(environment);
    }

    Login login(Map<String, String> options) {
        List<Path> files = files(options);
        String context = options.get(CONTEXT.name());
        if (files.isEmpty() && context == null) {
            return inCluster();
        }
        if (files.isEmpty()) {
            throw new InputException("--kube-context needs a kubeconfig; give --kubeconfig");
        }
        Kubeconfig config = new Kubeconfig(files);
        if (context == null) {
            if (firstContext == null) {
                firstContext = config.currentContext();
            }
            context = firstContext;
        }
        return new Login(config.endpoint(context), config.credentials(context, plugin));
    }

    /** The server did not accept the last credentials. */
    void refused() {
        plugin.forget();
    }

    private List<Path> files(Map<String, String> options) {
        String given = options.get(KUBECONFIG.name());
        if (given != null) {
            return List.of(Path.of(given));
        }
        List<Path> listed = variable("KUBECONFIG").stream()
                .flatMap(list -> Stream.of(list.split(":")))
                .filter(name -> !name.isEmpty())
                .map(Path::of)
                .toList();
        if (!listed.isEmpty()) {
            // If none is there, reading them says so.
            return listed.stream().anyMatch(Files::exists)
                    ? listed.stream().filter(Files::exists).toList()
                    : listed;
        }
        return variable("HOME").map(home -> Path.of(home, ".kube", "config")).filter(Files::exists).stream()
                .toList();
    }

    private Login inCluster() {
        String host = variable("KUBERNETES_SERVICE_HOST")
                .orElseThrow(() -> new InputException("found no Kubernetes cluster; give --kubeconfig FILE"));
        URI server;
        try {
            server = URI.create("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + Integer.parseInt(variable("KUBERNETES_SERVICE_PORT").orElse("443")));
        } catch (IllegalArgumentException e) {
            throw new InputException("KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not an address", e);
        }
        return new Login(
                new Endpoint(server, Kubeconfig.read(serviceAccount.resolve("ca.crt")), "", null),
                new Credentials(Kubeconfig.read(serviceAccount.resolve("token")), "", ""));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }
}
