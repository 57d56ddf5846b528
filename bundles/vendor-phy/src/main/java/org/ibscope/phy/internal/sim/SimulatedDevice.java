package org.ibscope.phy.internal.sim;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.FanSpeed;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.phy.internal.registers.Register;

/** The registers of a simulated switch or adapter as a whole. */
record SimulatedDevice(SimulatedNode node) {
    /** Keys in a node's state. Those that end in a dot are followed by a number. */
    static final String CELSIUS = "phy.celsius",
            RPM = "phy.rpm.",
            SUPPLY = "phy.supply.",
            GENERATION = "phy.generation",
            WIDTH = "phy.width";

    /** They are numbered from 1. */
    static final int FANS = 6;

    private static final int USUAL_RPM = 7500, SLOWEST_RPM = 3000;

    Optional<Data<?>> read(Register<?> register, SimulatedRequest request) {
        Map<Register<?>, Supplier<Data<?>>> answers =
                new HashMap<>(Map.of(Product.REGISTER, this::product, ChipTemperature.REGISTER, this::temperature));
        if (node.isSwitch()) {
            answers.put(
                    FanList.REGISTER,
                    () -> FanList.REGISTER
                            .request()
                            .set(FanList.LOW, (2 << FANS) - 2)
                            .build());
            answers.put(FanSpeed.REGISTER, () -> speed(request.data(FanSpeed.REGISTER.layout())));
            answers.put(FanAlarms.REGISTER, this::alarms);
            answers.put(PowerSupplies.REGISTER, this::supplies);
        } else {
            answers.put(PcieLink.REGISTER, () -> {
                Data<PcieLink> asked = request.data(PcieLink.REGISTER.layout());
                return asked.get(PcieLink.INDEX) == 0 ? pcie() : asked;
            });
        }
        return Optional.ofNullable(answers.get(register)).map(Supplier::get);
    }

    private Data<Product> product() {
        return Product.REGISTER
                .request()
                .set(Product.SERIAL, Product.SERIAL.parse("SIM%08X".formatted((int)
                                node.info().get(NodeInfo.GUID))))
                .set(Product.PART, Product.PART.parse(node.isSwitch() ? "SIM-SWITCH" : "SIM-ADAPTER"))
                .build();
    }

    private Data<ChipTemperature> temperature() {
        return ChipTemperature.REGISTER
                .request()
                .set(ChipTemperature.NOW, 8 * node.state().number(CELSIUS, 56))
                .set(ChipTemperature.LIMIT, 8 * 105)
                .build();
    }

    private long rpm(int fan) {
        return node.state().number(RPM + fan, USUAL_RPM);
    }

    private Data<FanSpeed> speed(Data<FanSpeed> asked) {
        return asked.toBuilder()
                .set(FanSpeed.RPM, rpm(asked.getInt(FanSpeed.FAN)))
                .build();
    }

    private Data<FanAlarms> alarms() {
        return FanAlarms.REGISTER
                .request()
                .set(
                        FanAlarms.SLOW_LOW,
                        IntStream.rangeClosed(1, FANS)
                                .filter(fan -> rpm(fan) < SLOWEST_RPM)
                                .map(fan -> 1 << fan)
                                .sum())
                .build();
    }

    private Data<PowerSupplies> supplies() {
        Data.Builder<PowerSupplies> supplies = PowerSupplies.REGISTER.request();
        for (int i = 0; i < PowerSupplies.WORDS.size(); i++) {
            String state = node.state().text(SUPPLY + (i + 1), "ok");
            boolean isOk = state.equals("ok") || state.equals("bad-fan");
            supplies.set(
                            PowerSupplies.WORDS.get(i),
                            PowerSupplies.STATUS,
                            state.equals("absent") ? 0 : PowerSupplies.PRESENT | (isOk ? PowerSupplies.DC_GOOD : 0))
                    .set(PowerSupplies.WORDS.get(i), PowerSupplies.FAN, state.equals("ok") ? PowerSupplies.FAN_GOOD : 0)
                    .set(PowerSupplies.WORDS.get(i), PowerSupplies.WATTS, isOk ? 180 : 0);
        }
        return supplies.build();
    }

    private Data<PcieLink> pcie() {
        int best = node.info().get(NodeInfo.DEVICE_ID) >= 0x1021 ? 5 : 4;
        return PcieLink.REGISTER
                .request()
                .set(PcieLink.BEST_WIDTH, 16)
                .set(PcieLink.BEST_SPEED, PcieLink.speedBit(best))
                .set(PcieLink.SLOT_SPEED, PcieLink.speedBit(best))
                .set(PcieLink.WIDTH, node.state().number(WIDTH, 16))
                .set(PcieLink.SPEED, PcieLink.speedBit((int) node.state().number(GENERATION, best)))
                .build();
    }
}
