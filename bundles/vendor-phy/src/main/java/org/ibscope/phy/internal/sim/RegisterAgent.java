package org.ibscope.phy.internal.sim;

import java.util.List;
import java.util.Set;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.FastRecovery;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Registers;
import org.osgi.service.component.annotations.Component;

/** Simulates the registers of NVIDIA's switches and adapters from HDR on. */
@Component
public final class RegisterAgent implements SimulatedAgent {
    static final String MODE = "phy.mode";

    /** A key in a port's state, which the trigger's code follows. */
    static final String RECOVERIES = "phy.recoveries.";

    private static final int NVIDIA = 0x2c9;

    /** Quantum to Quantum-3, and ConnectX-6 to 8. */
    private static final Set<Integer> MODELS = Set.of(0xd2f0, 0xd2f2, 0xd2f4, 0x101b, 0x1021, 0x1023);

    @Override
    public List<Layout<?>> attributes() {
        return List.of(ChipInfo.LAYOUT, Product.REGISTER.layout());
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        Data<NodeInfo> info = request.node().info();
        boolean isModern = info.get(NodeInfo.VENDOR_ID) == NVIDIA && MODELS.contains(info.getInt(NodeInfo.DEVICE_ID));
        String mode = request.node().state().text(MODE, isModern ? "on" : "off");
        // The fault "device NODE 0" takes the whole vendor class away.
        if (mode.equals("off") || request.node().state().number("mellanox.device", -1) == 0) {
            return SimulatedAnswer.PASS;
        }
        if (request.isFor(ChipInfo.LAYOUT)) {
            Data<ChipInfo> bit =
                    ChipInfo.LAYOUT.builder().set(ChipInfo.HAS_BLOCK_GMP, 1).build();
            // The rest of GeneralInfo comes from the agent that has the class, if its bundle runs.
            return request.ask(ClassPortInfo.LAYOUT.inClass(ChipInfo.LAYOUT.madClass()), 0)
                            .isPresent()
                    ? SimulatedAnswer.addBits(bit)
                    : SimulatedAnswer.of(bit);
        }
        if (mode.equals("silent")) {
            return SimulatedAnswer.SILENCE;
        }
        return request.isSet()
                ? SimulatedAnswer.refuse(MadHeader.BAD_ATTRIBUTE)
                : Registers.ALL.stream()
                        .filter(register -> isFor(request, register))
                        .findAny()
                        .map(register -> answer(request, register, mode.equals("local-ports")))
                        .orElse(SimulatedAnswer.refuse(Register.NO_REGISTER));
    }

    private static <T> boolean isFor(SimulatedRequest request, Register<T> register) {
        return register.id() == request.modifier() && register.isPageOf(request.data(register.layout()));
    }

    private static <T> SimulatedAnswer answer(
            SimulatedRequest request, Register<T> register, boolean refusesIbNumbers) {
        Data<T> asked = request.data(register.layout());
        SimulatedNode node = request.node();
        if (register.equals(FastRecovery.REGISTER)) {
            return fastRecovery(node, request.data(FastRecovery.REGISTER.layout()));
        }
        if (register.port(asked).isEmpty()) {
            return new SimulatedDevice(node)
                    .read(register, request)
                    .map(SimulatedAnswer::of)
                    .orElse(SimulatedAnswer.refuse(Register.NO_REGISTER));
        }
        int index = register.port(asked).getAsInt();
        // The chip counts its ports backwards, so that a mix-up of the two kinds of number shows.
        int number = register.hasIbNumber(asked) ? index : node.ports().size() + 1 - index;
        if (node.isSwitch()
                && (number < 1 || number > node.ports().size() || (refusesIbNumbers && register.hasIbNumber(asked)))) {
            return SimulatedAnswer.refuse(Register.BAD_PARAMETER);
        }
        return new SimulatedCable(node.isSwitch() ? node.ports().get(number - 1) : request.arrival())
                .read(register, request.seconds())
                .map(SimulatedAnswer::of)
                .orElse(SimulatedAnswer.refuse(Register.NO_REGISTER));
    }

    private static SimulatedAnswer fastRecovery(SimulatedNode node, Data<FastRecovery> asked) {
        int index = node.ports().size() - asked.getInt(FastRecovery.PORT);
        if (!node.isSwitch() || index < 0 || index >= node.ports().size()) {
            return SimulatedAnswer.refuse(node.isSwitch() ? Register.BAD_PARAMETER : Register.NO_REGISTER);
        }
        long errors = node.ports().get(index).state().number(RECOVERIES + asked.get(FastRecovery.TRIGGER), 0);
        return SimulatedAnswer.of(asked.toBuilder()
                .set(FastRecovery.VALID, 3)
                .set(FastRecovery.ERRORS, errors)
                .build());
    }

    @Override
    public List<FaultVerb> verbs() {
        return PhyFaults.verbs();
    }

    @Override
    public List<String> demoFaults() {
        return List.of(
                "ber leaf03 24 effective 4e-11", "light leaf04 3 2 rx -9.5", "fan spine04 3 0", "heat leaf02 68");
    }
}
