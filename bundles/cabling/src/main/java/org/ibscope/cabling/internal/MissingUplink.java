package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.PlanActions;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.jspecify.annotations.Nullable;

/**
 * A cable that a leaf lacks.
 *
 * @param port 0 if the pattern does not show it; the same for {@code spinePort}
 * @param spine null if the pattern does not show it
 */
record MissingUplink(Node leaf, int port, @Nullable Node spine, int spinePort) {
    /** By a leaf that has all its uplinks, to the same spines. */
    static List<MissingUplink> byModel(Leaves.Leaf leaf, Leaves.Leaf model) {
        Optional<Integer> shift = shift(leaf, model);
        Map<Node, Long> own = leaf.spines();
        List<MissingUplink> missing = new ArrayList<>();
        model.spines().forEach((spine, count) -> {
            long lacking = count - own.getOrDefault(spine, 0L);
            List<Port> empty = model.cabled().stream()
                    .filter(port -> Leaves.farNode(port).equals(spine) && Leaves.isEmpty(leaf.node(), port.number()))
                    .toList();
            if (empty.size() == lacking) {
                empty.forEach(port -> missing.add(new MissingUplink(
                        leaf.node(),
                        port.number(),
                        spine,
                        shift.map(by -> requireNonNull(port.peer()).number() + by)
                                .filter(far -> far > 0 && far <= spine.portCount() && Leaves.isEmpty(spine, far))
                                .orElse(0))));
            } else {
                LongStream.range(0, lacking).forEach(each -> missing.add(new MissingUplink(leaf.node(), 0, spine, 0)));
            }
        });
        missing.sort(Comparator.comparingInt(MissingUplink::port));
        return missing;
    }

    /** By a leaf of another pod, which can show the ports but not the spines. */
    static List<MissingUplink> byPorts(Leaves.Leaf leaf, Leaves.Leaf model) {
        List<MissingUplink> missing = model.cabled().stream()
                .filter(port -> Leaves.isEmpty(leaf.node(), port.number()))
                .map(port -> new MissingUplink(leaf.node(), port.number(), null, 0))
                .toList();
        return missing.size() == model.cabled().size() - leaf.cabled().size() ? missing : List.of();
    }

    /** The leaf's uplinks whose port leads to the same spine as the model's. */
    static Stream<Port> inPlace(Leaves.Leaf leaf, Leaves.Leaf model) {
        return leaf.cabled().stream().filter(port -> {
            Port other = model.node().port(port.number());
            return other != null
                    && other.peer() != null
                    && Leaves.farNode(other).equals(Leaves.farNode(port));
        });
    }

    /** How many ports the leaf's cables lie from the model's on the spines, if most agree. */
    private static Optional<Integer> shift(Leaves.Leaf leaf, Leaves.Leaf model) {
        return Tally.majority(inPlace(leaf, model)
                .map(port -> requireNonNull(port.peer()).number()
                        - requireNonNull(requireNonNull(model.node().port(port.number()))
                                        .peer())
                                .number())
                .toList());
    }

    /** Port 0 if the port is not known. */
    PortId nearEnd() {
        return new PortId(leaf.guid(), port);
    }

    Finding.Action action() {
        PlannedPort near = PlannedPort.of(leaf, port);
        return Finding.Action.plugIn(
                spine == null ? List.of(near) : List.of(near, PlannedPort.of(spine, spinePort)), PlanActions.PLUG_IN);
    }

    /** Both ends, as far as they are known, each with where it should lead. */
    Map<PortId, FarEnd> farEnds() {
        Map<PortId, FarEnd> ends = new HashMap<>();
        if (spine != null && port > 0) {
            ends.put(nearEnd(), FarEnd.of(spine, spinePort));
        }
        if (spine != null && spinePort > 0) {
            ends.put(new PortId(spine.guid(), spinePort), FarEnd.of(leaf, port));
        }
        return ends;
    }
}
