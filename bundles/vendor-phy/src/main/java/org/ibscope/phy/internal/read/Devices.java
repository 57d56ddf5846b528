package org.ibscope.phy.internal.read;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.FanSpeed;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.phy.internal.registers.Register;

/**
 * What was read of a fabric's switches and adapters.
 *
 * @param unsupported those that are known to have no registers. Any other that is absent was not read
 */
public record Devices(Map<Guid, Device> byGuid, Set<Guid> unsupported) {
    public static final String COLLECTOR = "hardware";

    public static Devices read(RegisterReader reader, Collection<Node> nodes) {
        Map<Guid, Device> devices = new HashMap<>();
        for (Node node : nodes) {
            if (reader.chip(node).isPresent()) {
                RegisterValues values = new RegisterValues();
                devices.put(node.guid(), new Device(node.guid(), values));
                ask(reader, node, values);
            }
        }
        reader.send();
        return new Devices(devices, reader.unsupported());
    }

    private static void ask(RegisterReader reader, Node node, RegisterValues values) {
        Port agent = Chips.agent(node).orElseThrow();
        registersOf(node.isSwitch()).forEach(register -> ask(reader, agent, register, values));
        if (!node.isSwitch()) {
            askPcie(reader, agent, 0, values);
        } else {

            reader.ask(
                    agent,
                    FanList.REGISTER,
                    FanList.REGISTER.request().build(),
                    fans -> {
                        values.add(fans);
                        new FanList(fans)
                                .numbers()
                                .forEach(fan -> reader.ask(
                                        agent,
                                        FanSpeed.REGISTER,
                                        FanSpeed.REGISTER
                                                .request()
                                                .set(FanSpeed.FAN, fan)
                                                .build(),
                                        values));
                    },
                    status -> values.refuse(FanList.REGISTER));
        }
    }

    /** Those that have no index. */
    static List<Register<?>> registersOf(boolean isSwitch) {
        return isSwitch
                ? List.of(Product.REGISTER, ChipTemperature.REGISTER, FanAlarms.REGISTER, PowerSupplies.REGISTER)
                : List.of(Product.REGISTER, ChipTemperature.REGISTER);
    }

    /** An index that is refused is kept as an empty link, which tells it from one that was not read. */
    private static void askPcie(RegisterReader reader, Port agent, int index, RegisterValues values) {
        Consumer<Data<PcieLink>> then = link -> {
            values.add(link.toBuilder().set(PcieLink.INDEX, index).build());
            if (index == 0) {
                IntStream.range(1, PcieLink.INDEXES).forEach(next -> askPcie(reader, agent, next, values));
            }
        };
        reader.ask(agent, PcieLink.REGISTER, PcieLink.at(index), then, status -> {
            if (index == 0 && status != Register.BAD_PARAMETER) {
                values.refuse(PcieLink.REGISTER);
            } else {
                then.accept(PcieLink.at(index));
            }
        });
    }

    private static <T> void ask(RegisterReader reader, Port agent, Register<T> register, RegisterValues values) {
        reader.ask(agent, register, register.request().build(), values);
    }

    public Optional<Device> of(Node node) {
        return Optional.ofNullable(byGuid.get(node.guid()));
    }
}
