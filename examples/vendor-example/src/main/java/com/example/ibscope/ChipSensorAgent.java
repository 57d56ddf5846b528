package com.example.ibscope;

import java.util.List;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.layout.Layout;
import org.osgi.service.component.annotations.Component;

/** Gives each simulated switch the sensors, and the simulator the faults {@code chip-heat} and {@code loose-plug}. */
@Component
public final class ChipSensorAgent implements SimulatedAgent {
    private static final String KEY = "example.celsius", LOOSE = "example.loose";
    private static final int USUAL_CELSIUS = 55;

    @Override
    public List<Layout<?>> attributes() {
        return List.of(ChipSensor.LAYOUT, PlugLatch.LAYOUT);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        SimulatedNode node = request.node();
        if (request.isFor(PlugLatch.LAYOUT)) {
            return request.port(request.modifier())
                    .filter(any -> node.isSwitch() && !request.isSet())
                    .map(port -> SimulatedAnswer.of(PlugLatch.LAYOUT
                            .builder()
                            .set(PlugLatch.IS_OPEN, port.state().number(LOOSE, 0))
                            .build()))
                    .orElse(SimulatedAnswer.PASS);
        }
        return node.isSwitch() && !request.isSet()
                ? SimulatedAnswer.of(ChipSensor.LAYOUT
                        .builder()
                        .set(ChipSensor.CELSIUS, node.state().number(KEY, USUAL_CELSIUS))
                        .build())
                : SimulatedAnswer.PASS;
    }

    @Override
    public List<FaultVerb> verbs() {
        return List.of(
                new FaultVerb("chip-heat", "NODE CELSIUS", "its chip reports this temperature", words -> {
                    List<SimulatedNode> nodes = words.nodes();
                    int celsius = words.number("the temperature", 200);
                    return () -> nodes.forEach(node -> node.state().setNumber(KEY, celsius));
                }),
                new FaultVerb("loose-plug", "SWITCH PORT", "its plug is not latched", words -> {
                    SimulatedPort port = words.port();
                    return () -> port.state().setNumber(LOOSE, 1);
                }));
    }
}
