package org.ibscope.mellanox.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.fabric.sim.FaultArguments;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.Guid;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Simulates the vendor class of Mellanox devices: what firmware and vendstat read and write. */
@Component
public final class MellanoxAgent implements SimulatedAgent {
    private static final int UPTIME_SECONDS = 9 * 24 * 3600;
    private static final Layout<ClassPortInfo> CLASS_PORT_INFO = ClassPortInfo.LAYOUT.inClass(GeneralInfo.CLASS);

    /** Keys in a node's state. Those that end in a dot are followed by a port or an address. */
    private static final String DEVICE = "mellanox.device",
            FIRMWARE = "mellanox.firmware",
            BOARD = "mellanox.board",
            GROUPS = "mellanox.groups.",
            WORD = "mellanox.word.";

    @Override
    public List<Layout<?>> attributes() {
        return List.of(
                CLASS_PORT_INFO, GeneralInfo.LAYOUT, ConfigSpace.LAYOUT, CounterGroups.INFO, CounterGroups.CONFIG);
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        if (device(request.node()) == 0) {
            return SimulatedAnswer.PASS;
        }
        if (request.isFor(GeneralInfo.LAYOUT)) {
            return SimulatedAnswer.of(generalInfo(request.node()));
        }
        if (request.isFor(ConfigSpace.LAYOUT)) {
            return SimulatedAnswer.of(configSpace(request));
        }
        if (request.isFor(CounterGroups.CONFIG)) {
            return groupConfig(request);
        }
        if (request.isFor(CounterGroups.INFO)) {
            return SimulatedAnswer.of(CounterGroups.INFO
                    .builder()
                    .set(CounterGroups.COUNT, 2)
                    .set(CounterGroups.MASKS, 0, 0x7)
                    .set(CounterGroups.MASKS, 1, 0x106)
                    .build());
        }
        return SimulatedAnswer.of(CLASS_PORT_INFO
                .builder()
                .set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, 1)
                .build());
    }

    /** The device id that the node reports in this class, or 0 if it does not have the class. */
    static int device(SimulatedNode node) {
        return (int) node.state().number(DEVICE, builtAs(node));
    }

    private static int builtAs(SimulatedNode node) {
        return node.info().get(NodeInfo.VENDOR_ID) == GeneralInfo.MELLANOX
                ? node.info().getInt(NodeInfo.DEVICE_ID)
                : 0;
    }

    private static Data<GeneralInfo> generalInfo(SimulatedNode node) {
        String usual =
                builtAs(node) == GeneralInfo.INFINISCALE_4 ? "7.4.0" : node.isSwitch() ? "27.2010.6102" : "20.39.1002";
        List<Long> version = Arrays.stream(node.state().text(FIRMWARE, usual).split("\\.", -1))
                .map(Long::valueOf)
                .toList();
        return GeneralInfo.withFirmware(version)
                .set(GeneralInfo.DEVICE, device(node))
                .set(GeneralInfo.UPTIME, UPTIME_SECONDS)
                .set(
                        GeneralInfo.BOARD,
                        GeneralInfo.BOARD.parse(node.state().text(BOARD, "MT_%010d".formatted(device(node)))))
                .build();
    }

    /** A node that did not answer then does not answer now. */
    @Override
    public void restore(Function<String, Optional<JsonInput>> saved, List<SimulatedNode> nodes) {
        saved.apply(FirmwareCollector.NAME)
                .map(FirmwareCollector::decode)
                .ifPresent(answers -> nodes.forEach(node -> {
                    Data<GeneralInfo> info = answers.get(new Guid(node.info().get(NodeInfo.GUID)));
                    node.state().setNumber(DEVICE, info == null ? 0 : info.get(GeneralInfo.DEVICE));
                    if (info != null) {
                        node.state().setText(BOARD, info.text(GeneralInfo.BOARD));
                        node.state().setText(FIRMWARE, GeneralInfo.release(GeneralInfo.firmware(info)));
                    }
                }));
    }

    private static Data<ConfigSpace> configSpace(SimulatedRequest request) {
        SimulatedState state = request.node().state();
        Data<ConfigSpace> asked = request.data(ConfigSpace.LAYOUT);
        Data.Builder<ConfigSpace> answer = asked.toBuilder();
        for (int i = 0; i < ConfigSpace.wordCount(request.modifier()); i++) {
            String key = WORD + asked.get(ConfigSpace.ADDRESSES, i);
            long mask = request.isSet() ? asked.get(ConfigSpace.MASKS, i) : 0;
            long value = (state.number(key, 0) & ~mask) | (asked.get(ConfigSpace.VALUES, i) & mask);
            state.setNumber(key, value);
            answer.set(ConfigSpace.VALUES, i, value);
        }
        return answer.build();
    }

    private static SimulatedAnswer groupConfig(SimulatedRequest request) {
        SimulatedState state = request.node().state();
        String key = GROUPS + request.modifier();
        if (request.isSet()) {
            state.setData(key, request.data(CounterGroups.CONFIG));
        }
        return SimulatedAnswer.of(state.data(key, CounterGroups.CONFIG));
    }

    @Override
    public List<FaultVerb> verbs() {
        return List.of(
                new FaultVerb(
                        "device",
                        "NODE ID",
                        "its vendor class reports this Mellanox device; 0 for none",
                        MellanoxAgent::setDevice),
                new FaultVerb(
                        "firmware", "NODE 7.4.0", "it reports this Mellanox firmware", MellanoxAgent::setFirmware));
    }

    private static Runnable setDevice(FaultArguments words) {
        List<SimulatedNode> nodes = words.nodes();
        int id = words.number("the device id", 0xffff);
        return () -> nodes.forEach(node -> node.state().setNumber(DEVICE, id));
    }

    private static Runnable setFirmware(FaultArguments words) {
        List<SimulatedNode> nodes = words.nodes();
        String version = words.word("a version");
        if (!version.matches("\\d{1,9}(\\.\\d{1,9}){2}")) {
            throw new InputException("expected a version such as 7.4.0, found " + Text.quote(version));
        }
        return () -> nodes.forEach(node -> node.state().setText(FIRMWARE, version));
    }

    @Override
    public List<String> demoFaults() {
        return List.of("firmware node033 20.36.1010");
    }
}
