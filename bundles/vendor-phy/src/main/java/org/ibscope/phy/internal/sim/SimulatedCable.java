package org.ibscope.phy.internal.sim;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.LastDown;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.PanelLabel;
import org.ibscope.phy.internal.registers.PortNumber;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Sensor;

/** The registers of a simulated port. Each cable is an active optical one. */
record SimulatedCable(SimulatedPort port) {
    /** Keys in a port's state. That for light is followed by rx or tx, and the lane. */
    static final String LIGHT = "phy.light.",
            CELSIUS = "phy.celsius",
            SERIAL = "phy.serial",
            REASON = "phy.reason",
            TOP_SPEED = "phy.speed";

    private static final int LANES = 4,
            QUANTUM_2 = 0xd2f2,
            NO_SIGNAL = 57,
            LOW_LATENCY_WITH_RETRANSMISSION = 13,
            COMMAND = 22;
    private static final double SENT_DBM = 0.5, LOSS_DB = 1;

    Optional<Data<?>> read(Register<?> register, double seconds) {
        SimulatedErrors errors = new SimulatedErrors(port, seconds);
        Map<Register<?>, Supplier<Data<?>>> answers = Map.of(
                ModuleInfo.REGISTER, this::module,
                LinkStatus.REGISTER, this::status,
                DownReason.REGISTER,
                        () -> DownReason.REGISTER
                                .request()
                                .set(DownReason.CODE, port.state().number(REASON, NO_SIGNAL))
                                .build(),
                LastDown.REGISTER,
                        () -> LastDown.REGISTER
                                .request()
                                .set(LastDown.HERE, port.rate().isPresent() ? 0 : COMMAND)
                                .build(),
                BitErrors.REGISTER, errors::counts,
                FecHistogram.REGISTER, errors::histogram,
                FecBins.REGISTER, SimulatedErrors::bins,
                PortNumber.REGISTER,
                        () -> PortNumber.REGISTER
                                .request()
                                .set(PortNumber.IB_PORT, port.number())
                                .build(),
                LaneMap.REGISTER, () -> LaneMap.of(firstLane(), LANES).data(),
                PanelLabel.REGISTER, this::label);
        return Optional.ofNullable(answers.get(register)).map(Supplier::get);
    }

    private boolean hasTwinCages() {
        return port.node().isSwitch() && port.node().info().get(NodeInfo.DEVICE_ID) >= QUANTUM_2;
    }

    private int firstLane() {
        return hasTwinCages() && port.number() % 2 == 0 ? LANES : 0;
    }

    private Data<PanelLabel> label() {
        boolean isSplitMode = port.node().ports().size() >= (hasTwinCages() ? 128 : 80)
                && port.node().info().get(NodeInfo.DEVICE_ID) <= QUANTUM_2;
        int whole = isSplitMode ? (port.number() + 1) / 2 : port.number();
        return PanelLabel.REGISTER
                .request()
                .set(PanelLabel.CAGE, hasTwinCages() ? (whole + 1) / 2 : whole)
                .set(PanelLabel.HALF, hasTwinCages() ? 2 - whole % 2 : 0)
                .set(PanelLabel.IS_SPLIT, isSplitMode ? 1 : 0)
                .set(PanelLabel.SPLIT, isSplitMode ? 1 - port.number() % 2 : 0)
                .build();
    }

    private Data<LinkStatus> status() {
        LinkSpeed speed = port.rate().map(LinkRate::speed).orElse(LinkSpeed.HDR);
        LinkSpeed top = LinkSpeed.valueOf(port.state()
                .text(
                        TOP_SPEED,
                        Objects.requireNonNullElse(port.cableRate().speed(), speed)
                                .name()));
        return LinkStatus.REGISTER
                .request()
                .set(LinkStatus.CABLE_SPEEDS, (2L << LinkStatus.SPEED_BITS.indexOf(top)) - 1)
                .set(LinkStatus.SPEED, 1L << LinkStatus.SPEED_BITS.indexOf(speed))
                .set(LinkStatus.FEC, LOW_LATENCY_WITH_RETRANSMISSION)
                .build();
    }

    private Data<ModuleInfo> module() {
        Data.Builder<ModuleInfo> module = ModuleInfo.REGISTER.request();
        String serial = port.state()
                .text(
                        SERIAL,
                        port.otherEnd()
                                .map(far -> "SIM%08X".formatted(Math.min(code(port), code(far))))
                                .orElse(""));
        if (serial.isEmpty()) {
            return module.set(ModuleInfo.TYPE, ModuleInfo.UNPLUGGED).build();
        }
        module.set(ModuleInfo.TYPE, ModuleInfo.ACTIVE_CABLE)
                .set(ModuleInfo.LENGTH, 10)
                .set(ModuleInfo.SENSORS, 0x1f)
                .set(ModuleInfo.VENDOR, ModuleInfo.VENDOR.parse("Simulated"))
                .set(ModuleInfo.PART, ModuleInfo.PART.parse("SIM-AOC-10M"))
                .set(ModuleInfo.SERIAL, ModuleInfo.SERIAL.parse(serial));
        set(module, Sensor.TEMPERATURE, 0, 80 * 256, lane -> 256 * port.state().number(CELSIUS, 45));
        set(module, Sensor.VOLTAGE, 31_000, 35_000, lane -> 32_750);
        set(module, Sensor.BIAS, 2750, 4250, lane -> 3375);
        set(module, Sensor.TX_POWER, microwatts(-12), microwatts(6), lane -> microwatts(sent(port, lane)));
        set(
                module,
                Sensor.RX_POWER,
                microwatts(-14),
                microwatts(6),
                lane -> microwatts(port.state()
                        .decimal(
                                LIGHT + "rx" + lane,
                                port.otherEnd()
                                        .filter(far -> port.rate().isPresent())
                                        .map(far -> sent(far, lane) - LOSS_DB)
                                        .orElse(ModuleInfo.DARK))));
        return module.build();
    }

    private static long code(SimulatedPort end) {
        return ((end.node().info().get(NodeInfo.GUID) & 0xff_ffff) << 8) | end.number();
    }

    private static double sent(SimulatedPort end, int lane) {
        return end.state().decimal(LIGHT + "tx" + lane, SENT_DBM);
    }

    private static long microwatts(double dbm) {
        return Math.round(1000 * Math.pow(10, dbm / 10));
    }

    private void set(Data.Builder<ModuleInfo> module, Sensor sensor, long low, long high, IntToLongFunction byLane) {
        ModuleInfo.Fields fields = ModuleInfo.fields(sensor);
        module.set(fields.low(), low).set(fields.high(), high);
        IntStream.range(0, sensor.isPerLane() ? LANES : 1)
                .forEach(lane -> module.set(
                        fields.values().get(sensor.isPerLane() ? firstLane() + lane : 0), byLane.applyAsLong(lane)));
    }
}
