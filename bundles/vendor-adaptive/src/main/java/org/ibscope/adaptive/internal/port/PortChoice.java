package org.ibscope.adaptive.internal.port;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Measurements;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;

/** Which ports to ask. Asking all of a large fabric would make a check take a third longer. */
final class PortChoice {
    /** So many ports are asked for each of two reasons: being suspect, and being in the sample. */
    static final int LIMIT = 2048;

    /** Other bundles' quantities. A value of the first means that a port has a module and no link. */
    private static final String DOWN_REASON = "down_reason",
            SYMBOL_ERRORS = "phy_symbol_errors",
            EFFECTIVE_BER = "effective_ber";

    /** A tenth of the lowest rate at which NVIDIA's guide warns of a link with retransmission. */
    private static final double SUSPECT_BER = 5e-13;

    private PortChoice() {}

    /** {@code before} keeps a port that was unhealthy in sight until it is well. */
    static Collection<Port> of(Snapshot snapshot, PortVerdicts before) {
        List<Port> all = PortVerdicts.subjects(snapshot.fabric());
        List<String> only = snapshot.settings("only");
        if (all.size() <= LIMIT
                || only.contains("unhealthy-port")
                || snapshot.setting("routes").isPresent()) {
            return all;
        }
        Set<PortId> noisy = noisy(snapshot.measurements());
        Predicate<Port> isSuspect = port -> noisy.contains(port.id()) || isStuck(port) || before.isUnhealthy(port);
        Set<Node> named = named(snapshot);
        Set<Port> chosen = new LinkedHashSet<>();
        all.stream().filter(port -> ends(port).anyMatch(isSuspect)).limit(LIMIT).forEach(chosen::add);
        all.stream()
                .filter(port -> named.contains(port.node())
                        || (only.contains("adaptive-routing") && !port.node().isSwitch()))
                .forEach(chosen::add);
        List<Port> cabled = all.stream().filter(port -> port.peer() != null).toList();
        // The seed is fixed, so that a finding does not come and go. An even stride could meet one port of every
        // switch.
        List<Port> shuffled = new ArrayList<>(cabled);
        Collections.shuffle(shuffled, new Random(0));
        shuffled.stream().limit(LIMIT).forEach(chosen::add);
        return chosen;
    }

    private static Stream<Port> ends(Port port) {
        return Stream.concat(Stream.of(port), Stream.ofNullable(port.peer()));
    }

    /** Neither at work nor waiting for a cable. */
    private static boolean isStuck(Port port) {
        Data<PortInfo> info = port.info();
        return info != null && !port.isActive() && info.get(PortInfo.PHYSICAL_STATE) != PortInfo.POLLING;
    }

    private static Set<PortId> noisy(Measurements read) {
        return Stream.of(
                        read.of(DOWN_REASON).stream(),
                        read.of(SYMBOL_ERRORS).stream().filter(errors -> errors.number() > 0),
                        read.of(EFFECTIVE_BER).stream().filter(rate -> rate.number() >= SUSPECT_BER))
                .flatMap(Function.identity())
                .map(Measurement::port)
                .collect(Collectors.toSet());
    }

    /** The adapters of the hosts that the user named, and their leaves. */
    private static Set<Node> named(Snapshot snapshot) {
        Set<String> hosts = snapshot.namedHosts().stream()
                .map(name -> bare(name.replaceFirst(":.*", "")))
                .collect(Collectors.toSet());
        return snapshot.fabric().nodes(NodeType.CA).stream()
                .filter(node -> !hosts.isEmpty()
                        && HostName.of(node)
                                .filter(name -> hosts.contains(bare(name.host())))
                                .isPresent())
                .flatMap(node -> node.ports().stream())
                .flatMap(PortChoice::ends)
                .map(Port::node)
                .collect(Collectors.toSet());
    }

    private static String bare(String host) {
        return host.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }
}
