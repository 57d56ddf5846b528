package org.ibscope.adaptive.internal.port;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.adaptive.internal.Capabilities;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.SpecialPort;
import org.ibscope.fabric.sim.FaultArguments;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Adds health, type and the out-of-order mask to the ExtendedPortInfo of NVIDIA's simulated nodes. */
@Component
public final class PortAgent implements SimulatedAgent {
    /** Keys in a port's state. */
    private static final String REASON = "adaptive.unhealthy",
            SPECIAL = "adaptive.special",
            LEVELS = "adaptive.out-of-order";

    /** Those that the simulated switches route adaptively. */
    private static final int USUAL_LEVELS = 0x00ff;

    /** By their codes. */
    private static final List<String> TYPES = List.of("none", "aggregation-node", "router", "gateway");

    private static final List<String> REASONS = Stream.concat(
                    Stream.of("healthy"), Stream.of(UnhealthyReason.values()).map(UnhealthyReason::word))
            .toList();

    @Override
    public List<Layout<?>> attributes() {
        return List.of(ExtendedPortInfo.LAYOUT);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        SimulatedNode node = request.node();
        SimulatedPort port = request.port(request.modifier()).orElse(null);
        if (port == null || !Capabilities.isNvidia(node.info())) {
            return SimulatedAnswer.PASS;
        }
        SimulatedState state = port.state();
        long type = state.number(
                SPECIAL,
                !node.isSwitch() && node.description().contains("Aggregation Node")
                        ? SpecialPort.AGGREGATION_NODE
                        : SpecialPort.NONE);
        Data<SpecialPort> special = SpecialPort.LAYOUT
                .builder()
                .set(SpecialPort.IS_SPECIAL, type == SpecialPort.NONE ? 0 : 1)
                .set(SpecialPort.TYPE, type)
                .build();
        return SimulatedAnswer.addBits(ExtendedPortInfo.LAYOUT.decode(special.bytes(), 0).toBuilder()
                .set(
                        ExtendedPortInfo.UNHEALTHY_REASON,
                        state.number(
                                REASON,
                                ExtendedPortInfo.isHdrOrLater(node.info())
                                        ? UnhealthyReason.HEALTHY
                                        : UnhealthyReason.NOT_SUPPORTED))
                .set(
                        ExtendedPortInfo.OUT_OF_ORDER_SLS,
                        node.isSwitch()
                                ? 0
                                : state.number(LEVELS, ExtendedPortInfo.isHdrOrLater(node.info()) ? USUAL_LEVELS : 0))
                .build());
    }

    @Override
    public List<FaultVerb> verbs() {
        return List.of(
                new FaultVerb(
                        "unhealthy",
                        "NODE PORT REASON",
                        "it calls the port unhealthy, as for credit-watchdog or symbol-ber",
                        words -> {
                            SimulatedState port = words.port().state();
                            int choice = choice(words, REASONS);
                            return () -> port.setNumber(
                                    REASON,
                                    choice == 0
                                            ? UnhealthyReason.HEALTHY
                                            : List.of(UnhealthyReason.values()).get(choice - 1).code);
                        }),
                new FaultVerb(
                        "special",
                        "NODE PORT TYPE",
                        "the port says that it is an aggregation-node, router or gateway",
                        words -> {
                            SimulatedState port = words.port().state();
                            int type = choice(words, TYPES);
                            return () -> port.setNumber(SPECIAL, type);
                        }),
                new FaultVerb(
                        "out-of-order", "NODE MASK", "an adapter takes packets out of order on these SLs", words -> {
                            List<SimulatedNode> nodes = words.nodes();
                            int mask = words.number("the mask", 0xffff);
                            return () -> nodes.forEach(node ->
                                    node.ports().forEach(port -> port.state().setNumber(LEVELS, mask)));
                        }));
    }

    private static int choice(FaultArguments words, List<String> choices) {
        String expected = "one of " + String.join(", ", choices);
        String word = words.word(expected);
        if (!choices.contains(word)) {
            throw new InputException("expected " + expected + ", found " + Text.quote(word));
        }
        return choices.indexOf(word);
    }

    @Override
    public void restore(Function<String, Optional<JsonInput>> saved, List<SimulatedNode> nodes) {
        saved.apply(PortVerdicts.COLLECTOR).ifPresent(json -> {
            PortVerdicts read = PortCollector.decode(json);
            int usual = read.answers().values().stream()
                    .map(PortVerdicts.Verdict::outOfOrderLevels)
                    .filter(mask -> mask != 0)
                    .collect(Collectors.groupingBy(mask -> mask, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(0);
            Map<PortId, Integer> types = new HashMap<>();
            json.get("special")
                    .items()
                    .forEach(port ->
                            types.put(Saved.portId(port), port.get("type").number(15)));
            nodes.stream().flatMap(node -> node.ports().stream()).forEach(port -> {
                PortId id = new PortId(new Guid(port.node().info().get(NodeInfo.GUID)), port.number());
                // Of a large fabric, only a sample was asked.
                port.state().setNumber(LEVELS, usual);
                Optional.ofNullable(types.get(id))
                        .ifPresent(type -> port.state().setNumber(SPECIAL, type));
                Optional.ofNullable(read.answers().get(id)).ifPresent(verdict -> {
                    port.state().setNumber(REASON, verdict.reason());
                    port.state().setNumber(LEVELS, verdict.outOfOrderLevels());
                });
            });
        });
    }
}
