package org.ibscope.sim.internal;

import java.util.List;
import java.util.function.Function;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.layout.Layout;

/** An agent with one attribute. */
record TestAgent(
        Layout<?> layout,
        Function<SimulatedRequest, SimulatedAnswer> answers,
        List<FaultVerb> verbs,
        List<String> demoFaults)
        implements SimulatedAgent {
    TestAgent(Layout<?> layout, Function<SimulatedRequest, SimulatedAnswer> answers) {
        this(layout, answers, List.of(), List.of());
    }

    @Override
    public List<Layout<?>> attributes() {
        return List.of(layout);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        return answers.apply(request);
    }
}
