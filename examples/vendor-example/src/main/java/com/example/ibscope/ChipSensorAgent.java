package com.example.ibscope;

import java.util.List;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.layout.Layout;
import org.osgi.service.component.annotations.Component;

/** Gives each simulated switch the sensor, and the simulator the fault {@code chip-heat}. */
@Component
public final class ChipSensorAgent implements SimulatedAgent {
    private static final String KEY = "example.celsius";
    private static final int USUAL_CELSIUS = 55;

    @Override
    public List<Layout<?>> attributes() {
        return List.of(ChipSensor.LAYOUT);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        SimulatedNode node = request.node();
        return node.isSwitch() && !request.isSet()
                ? SimulatedAnswer.of(ChipSensor.LAYOUT
                        .builder()
                        .set(ChipSensor.CELSIUS, node.state().number(KEY, USUAL_CELSIUS))
                        .build())
                : SimulatedAnswer.PASS;
    }

    @Override
    public List<FaultVerb> verbs() {
        return List.of(new FaultVerb("chip-heat", "NODE CELSIUS", "its chip reports this temperature", words -> {
            List<SimulatedNode> nodes = words.nodes();
            int celsius = words.number("the temperature", 200);
            return () -> nodes.forEach(node -> node.state().setNumber(KEY, celsius));
        }));
    }
}
