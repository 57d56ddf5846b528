package org.ibscope.kubernetes.internal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.TopologyFormats;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.names.HostsBySwitch;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** The nodes' labels and Kueue's Topology. The labels are a script, since applying manifests would create each node that a cluster lacks. */
@Component
public final class KubernetesFormats implements TopologyFormats {
    private static final String HOSTNAME = "kubernetes.io/hostname";
    private static final String DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern NAME = Pattern.compile("(?=.{1,253}$)" + DNS_LABEL + "(\\." + DNS_LABEL + ")*");
    private static final Pattern KEY_NAME = Pattern.compile("\\p{Alnum}([-\\w.]{0,61}\\p{Alnum})?");

    private static final Setting KEYS = Setting.value(
                    "label-keys",
                    "KEY,...",
                    "For Kubernetes: the label of each tier, the leaf's first. The default is fabric.topograph.run/tier-0, tier-1 and so on.")
            .validatedBy(KubernetesFormats::keys);
    private static final Setting TOPOLOGY = Setting.value(
                    "kueue-name", "NAME", "For Kubernetes: the name of Kueue's Topology. The default is infiniband.")
            .validatedBy(name -> {
                if (!NAME.matcher(name).matches()) {
                    throw new InputException("--kueue-name " + Text.quote(name)
                            + " is no name for Kubernetes; use lower-case letters, digits and hyphens");
                }
            });

    @Override
    public List<String> names() {
        return List.of("kubernetes", "kueue");
    }

    @Override
    public List<Setting> options() {
        return List.of(KEYS, TOPOLOGY);
    }

    private static List<String> keys(String text) {
        List<String> keys = Stream.of(text.split(",", -1)).map(String::strip).toList();
        for (String key : keys) {
            int slash = key.indexOf('/');
            if (!KEY_NAME.matcher(key.substring(slash + 1)).matches()
                    || (slash >= 0 && !NAME.matcher(key.substring(0, slash)).matches())) {
                throw new InputException(
                        "--label-keys: " + Text.quote(key) + " is not a label's key, such as example.com/leaf");
            }
            if (key.equals(HOSTNAME) || keys.indexOf(key) != keys.lastIndexOf(key)) {
                throw new InputException("--label-keys: " + key + " is taken; each tier needs a key of its own");
            }
        }
        return keys;
    }

    @Override
    public void print(
            String name,
            Fabric scanned,
            Set<String> rails,
            Map<Guid, String> hosts,
            Settings options,
            Invocation call) {
        Fabric fabric = Planes.of(scanned).merged();
        TierLabels labels = new TierLabels(fabric, new HostsBySwitch(fabric, rails, hosts, call::warn).groups());
        List<String> keys = options.get(KEYS.name()).stream()
                .findFirst()
                .map(text -> keys(text).stream())
                .orElseGet(() -> Stream.iterate(0, tier -> tier + 1).map(tier -> "fabric.topograph.run/tier-" + tier))
                .limit(labels.tierCount())
                .toList();
        String topology =
                topology(options.get(TOPOLOGY.name()).stream().findFirst().orElse("infiniband"), keys);
        String incomplete = fabric.complete() ? "" : "# Incomplete: part of the fabric could not be read.\n";
        PrintWriter out = call.out();
        if (name.equals("kueue")) {
            out.print("# For Kueue, written by ibscope.\n" + incomplete + topology);
            return;
        }
        Map<String, List<String>> nodes = nodesByLabels(labels, keys, call::warn);
        out.print("#!/bin/sh\n# Labels the nodes of a Kubernetes cluster, written by ibscope.\n" + incomplete
                + "status=0\n");
        nodes.forEach((pairs, names) -> out.print(
                "kubectl label --overwrite nodes " + String.join(" ", names) + " " + pairs + " || status=1\n"));
        out.print(
                "if kubectl api-versions | grep -qx kueue.x-k8s.io/v1beta2; then\n"
                        + "kubectl apply -f - <<'END' || status=1\n" + topology + "END\n"
                        + "else\necho 'The Topology was not applied: found no Kueue with the API v1beta2.' >&2\nfi\nexit $status\n");
    }

    /** Nothing here needs quotes in a shell, since a name that Kubernetes would refuse is left out. */
    private static Map<String, List<String>> nodesByLabels(
            TierLabels labels, List<String> keys, Consumer<String> warn) {
        Map<String, List<String>> nodes = new LinkedHashMap<>();
        List<String> refused = new ArrayList<>();
        labels.byHost().forEach((host, values) -> {
            String node = host.toLowerCase(Locale.ROOT);
            if (NAME.matcher(node).matches()) {
                String pairs = IntStream.range(0, keys.size())
                        .mapToObj(tier -> keys.get(tier) + "=" + values.get(tier))
                        .collect(Collectors.joining(" "));
                nodes.computeIfAbsent(pairs, unused -> new ArrayList<>()).add(node);
            } else {
                refused.add(Text.quote(host));
            }
        });
        if (!refused.isEmpty()) {
            String why = Text.some(refused) + ": Kubernetes allows no such name; --node-name-map can rename a host";
            if (nodes.isEmpty()) {
                throw new InputException("cannot label " + why);
            }
            warn.accept("left out " + why);
        }
        return nodes;
    }

    /** Kueue wants the widest level first. */
    private static String topology(String name, List<String> keys) {
        StringBuilder levels = new StringBuilder();
        Stream.concat(Stream.of(HOSTNAME), keys.stream())
                .forEach(key -> levels.insert(0, "    - nodeLabel: \"" + key + "\"\n"));
        return "apiVersion: kueue.x-k8s.io/v1beta2\nkind: Topology\nmetadata:\n  name: \"" + name
                + "\"\nspec:\n  levels:\n" + levels;
    }
}
