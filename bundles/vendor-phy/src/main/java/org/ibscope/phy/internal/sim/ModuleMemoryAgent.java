package org.ibscope.phy.internal.sim;

import java.util.List;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.ModuleMemory;
import org.osgi.service.component.annotations.Component;

/** Simulates whether a port of an NVIDIA device holds a module. */
@Component
public final class ModuleMemoryAgent implements SimulatedAgent {
    private static final int QSFP28 = 0x11;

    @Override
    public List<Layout<?>> attributes() {
        return List.of(ModuleMemory.LAYOUT);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        if (request.isSet() || request.node().info().get(NodeInfo.VENDOR_ID) != ModuleMemory.VENDOR) {
            return SimulatedAnswer.PASS;
        }
        return request.port(request.modifier()).flatMap(SimulatedPort::otherEnd).isPresent()
                ? SimulatedAnswer.of(ModuleMemory.IDENTIFIER.toBuilder()
                        .set(ModuleMemory.FIRST_BYTE, QSFP28)
                        .build())
                : SimulatedAnswer.refuse(ModuleMemory.NO_CABLE);
    }
}
