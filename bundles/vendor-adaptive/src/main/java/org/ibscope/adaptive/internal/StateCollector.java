package org.ibscope.adaptive.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads whether each of NVIDIA's switches routes adaptively, for two SMPs a switch. */
@Component
public final class StateCollector implements Collector {
    @Override
    public String name() {
        return AdaptiveRouting.STATE_COLLECTOR;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    /** A subnet manager can turn it on or off with no change that would cause a scan. */
    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(5));
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        return addStates(snapshot, context);
    }

    static Snapshot addStates(Snapshot snapshot, Context context) {
        PortReader reader = context.reader(snapshot.fabric());
        AdaptiveRouting states = read(reader, snapshot.fabric().nodes(NodeType.SWITCH));
        return snapshot.with(AdaptiveRouting.class, states).withGaps(reader.finish("the state of adaptive routing"));
    }

    /** A switch is left out if it refuses, or if its whole model ignores the question. */
    static AdaptiveRouting read(PortReader reader, Collection<Node> switches) {
        Map<Guid, OfSwitch> states = new TreeMap<>();
        Set<Node> unable = new HashSet<>();
        List<Node> asked = switches.stream()
                .filter(node -> node.isSwitch() && Capabilities.isNvidia(node))
                .toList();
        for (Node node : asked) {
            Port port = node.endPorts().get(0);
            reader.askIfSupported(port, Capabilities.LAYOUT, Capabilities.MODIFIER, capabilities -> {
                if (Capabilities.has(capabilities, Capabilities.ADAPTIVE_ROUTING)) {
                    reader.ask(
                            port,
                            ArInfo.LAYOUT.builder().build(),
                            0,
                            info -> states.put(node.guid(), ArInfo.state(info)),
                            status -> status == MadHeader.BAD_ATTRIBUTE && unable.add(node));
                } else {
                    unable.add(node);
                }
            });
        }
        Map<Port, String> failures = reader.finish();
        for (Node node : asked) {
            if (!unable.contains(node) && !reader.lacks(node, Capabilities.LAYOUT)) {
                String cause = failures.getOrDefault(node.endPorts().get(0), "no directed route leads there");
                states.putIfAbsent(
                        node.guid(),
                        new OfSwitch(
                                State.UNREAD, 0, null, "it did not say whether it routes adaptively (" + cause + ")"));
            }
        }
        return new AdaptiveRouting(Collections.unmodifiableMap(states));
    }

    /** Even if no switch can route adaptively: a file that does not say so leaves its readers to guess. */
    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(AdaptiveRouting.class).map(SavedAdaptiveRouting::encodeStates);
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return snapshot.with(AdaptiveRouting.class, SavedAdaptiveRouting.decodeStates(saved));
    }
}
