package org.ibscope.phy.internal.sim;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.sim.FaultArguments;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The faults of the physical layer, as sim and --faults take them. Each only notes its values in a node's or a port's state. */
final class PhyFaults {
    private PhyFaults() {}

    static List<FaultVerb> verbs() {
        return List.of(
                new FaultVerb(
                        "ber", "NODE PORT raw|effective|symbol RATE", "it receives with this bit error rate", words -> {
                            SimulatedState port = words.port().state();
                            String kind = choice(words, "raw", "effective", "symbol");
                            double rate = decimal(words, "a rate such as 2e-11", 0, 0.5);
                            return () -> port.setDecimal(SimulatedErrors.RATE + kind, rate);
                        }),
                new FaultVerb(
                        "ber-counters", "NODE PORT cleared|stuck|running", "the state of its BER counters", words -> {
                            SimulatedState port = words.port().state();
                            String state = choice(words, "cleared", "stuck", "running");
                            return () -> port.setText(SimulatedErrors.COUNTERS, state);
                        }),
                new FaultVerb(
                        "fec-tail",
                        "NODE PORT SYMBOLS",
                        "its FEC has to correct up to this many",
                        words -> number(
                                words.port().state(), SimulatedErrors.TAIL, words.number("the number of symbols", 7))),
                new FaultVerb(
                        "fast-recovery",
                        "NODE PORT TRIGGER N",
                        "this trigger (2, 4, 5 or 6) has fired N times",
                        words -> number(
                                words.port().state(),
                                RegisterAgent.RECOVERIES + words.number("the trigger", 6),
                                words.number("the count", Integer.MAX_VALUE))),
                new FaultVerb("light", "NODE PORT LANE rx|tx DBM", "a lane receives or sends this much", words -> {
                    SimulatedState port = words.port().state();
                    int lane = words.number("the lane", 3);
                    String way = choice(words, "rx", "tx");
                    double dbm = decimal(words, "dBm, such as -9.5", ModuleInfo.DARK, 15);
                    return () -> port.setDecimal(SimulatedCable.LIGHT + way + lane, dbm);
                }),
                new FaultVerb(
                        "module-heat",
                        "NODE PORT CELSIUS",
                        "its module is this hot",
                        words -> number(
                                words.port().state(), SimulatedCable.CELSIUS, words.number("the temperature", 127))),
                new FaultVerb("module", "NODE PORT SERIAL", "it holds a module with this serial number", words -> {
                    SimulatedPort port = words.port();
                    String serial = words.word("a serial number");
                    if (!serial.matches("[ -~]{1,16}")) {
                        throw new InputException(
                                "a serial number has up to 16 ASCII characters, unlike " + Text.quote(serial));
                    }
                    return () -> Stream.concat(Stream.of(port), port.otherEnd().stream())
                            .forEach(end -> end.state().setText(SimulatedCable.SERIAL, serial));
                }),
                new FaultVerb(
                        "cable-speed", "NODE PORT SPEED", "its cable is made for this speed, such as HDR", words -> {
                            SimulatedPort port = words.port();
                            LinkSpeed speed = LinkSpeed.valueOf(choice(
                                    words,
                                    LinkStatus.SPEED_BITS.stream()
                                            .map(LinkSpeed::name)
                                            .toArray(String[]::new)));
                            return () -> Stream.concat(Stream.of(port), port.otherEnd().stream())
                                    .forEach(end -> end.state().setText(SimulatedCable.TOP_SPEED, speed.name()));
                        }),
                new FaultVerb(
                        "down-reason",
                        "NODE PORT CODE",
                        "while down, its module gives this code",
                        words -> number(words.port().state(), SimulatedCable.REASON, words.number("the code", 0xffff))),
                new FaultVerb(
                        "heat",
                        "NODE CELSIUS",
                        "its chip is this hot",
                        words -> all(words.nodes(), SimulatedDevice.CELSIUS, words.number("the temperature", 200))),
                new FaultVerb(
                        "fan",
                        "NODE FAN RPM",
                        "a switch's fan turns this fast",
                        words -> all(
                                words.nodes(),
                                SimulatedDevice.RPM + words.number("the fan", SimulatedDevice.FANS),
                                words.number("the speed", 0xffff))),
                new FaultVerb(
                        "power-supply",
                        "NODE 1|2 ok|off|absent|bad-fan",
                        "the state of a switch's power supply",
                        words -> {
                            List<SimulatedNode> nodes = words.nodes();
                            String supply = choice(words, "1", "2");
                            return text(
                                    nodes,
                                    SimulatedDevice.SUPPLY + supply,
                                    choice(words, "ok", "off", "absent", "bad-fan"));
                        }),
                new FaultVerb(
                        "pcie",
                        "NODE GENERATION WIDTH",
                        "an adapter's PCIe link has this width and generation",
                        words -> {
                            List<SimulatedNode> nodes = words.nodes();
                            Runnable speed = all(
                                    nodes,
                                    SimulatedDevice.GENERATION,
                                    Long.parseLong(choice(words, "1", "2", "3", "4", "5")));
                            Runnable width = all(
                                    nodes,
                                    SimulatedDevice.WIDTH,
                                    Long.parseLong(choice(words, "1", "2", "4", "8", "16")));
                            return () -> List.of(speed, width).forEach(Runnable::run);
                        }),
                new FaultVerb(
                        "registers",
                        "NODE on|off|silent|local-ports",
                        "whether it has NVIDIA's registers, and answers",
                        words -> text(
                                words.nodes(),
                                RegisterAgent.MODE,
                                choice(words, "on", "off", "silent", "local-ports"))));
    }

    private static Runnable number(SimulatedState state, String key, long value) {
        return () -> state.setNumber(key, value);
    }

    private static Runnable all(List<SimulatedNode> nodes, String key, long value) {
        return () -> nodes.forEach(node -> node.state().setNumber(key, value));
    }

    private static Runnable text(List<SimulatedNode> nodes, String key, String value) {
        return () -> nodes.forEach(node -> node.state().setText(key, value));
    }

    private static String choice(FaultArguments words, String... options) {
        String expected = String.join(" or ", options);
        String word = words.word(expected);
        return Stream.of(options)
                .filter(word::equalsIgnoreCase)
                .findAny()
                .orElseThrow(() -> new InputException("expected " + expected + ", found " + Text.quote(word)));
    }

    private static double decimal(FaultArguments words, String what, double min, double max) {
        String word = words.word(what);
        double value = word.matches("-?\\d{1,9}(\\.\\d+)?([eE]-?\\d{1,2})?") ? Double.parseDouble(word) : Double.NaN;
        if (value >= min && value <= max) {
            return value;
        }
        throw new InputException("expected " + what + ", found " + Text.quote(word));
    }
}
