package org.ibscope.phy.internal.read;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.FanSpeed;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Six healthy switches, each with one host on a 4xHDR optical cable. A test plants registers in them, or takes some away. */
final class Bench {
    static final int SIZE = 6;
    static final double BITS_PER_SECOND = 2e11, DAY = 86_400;

    /** By a port, where port 0 is the device. */
    final Map<PortId, List<Data<?>>> values = new LinkedHashMap<>();

    final Map<PortId, RegisterValues> windowStarts = new HashMap<>();
    final Set<Guid> unsupported = new HashSet<>();
    final Set<PortId> frozen = new HashSet<>();
    private final Map<PortId, List<Register<?>>> refused = new HashMap<>();
    private final Fabric fabric;

    Bench() {
        FabricBuilder builder = new FabricBuilder();
        Data<PortInfo> up = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                .set(PortInfo.STATE, PortInfo.ACTIVE)
                .set(PortInfo.CAPABILITY_MASK, 1 << 14)
                .set(PortInfo.WIDTH_ACTIVE, 2)
                .set(PortInfo.EXT_SPEED_ACTIVE, 4)
                .build();
        for (int i = 0; i < SIZE; i++) {
            FabricBuilder.NodeBuilder leaf = builder.node(leaf(i, 0).node(), NodeType.SWITCH, 2);
            leaf.description("leaf" + i);
            leaf.port(1).info(up);
            leaf.port(2).info(PortInfo.LAYOUT.builder().build());
            FabricBuilder.NodeBuilder host = builder.node(host(i, 0).node(), NodeType.CA, 1);
            host.description("node" + i + " mlx5_0");
            host.port(1).info(up);
            builder.connect(leaf(i, 1), host(i, 1));

            for (PortId end : List.of(leaf(i, 1), host(i, 1))) {
                plant(
                        end,
                        module().build(),
                        link(13, LinkStatus.HDR),
                        counts(DAY, 0),
                        histogram(DAY, 0),
                        bins(),
                        LaneMap.of(0, 4).data());
            }
            plant(
                    leaf(i, 2),
                    ModuleInfo.REGISTER
                            .request()
                            .set(ModuleInfo.TYPE, ModuleInfo.UNPLUGGED)
                            .build());
            plant(
                    leaf(i, 0),
                    product("SWITCH"),
                    heat(56),
                    supplies(0x5000_0010, 2, 0x5000_0010, 2),
                    FanAlarms.REGISTER.request().build(),
                    FanList.REGISTER.request().set(FanList.LOW, 0b110).build(),
                    fan(1, 7000),
                    fan(2, 7000));
            plant(host(i, 0), product("ADAPTER"), heat(56));
            pcie(i, 4, 4, 16);
        }
        fabric = builder.build();
    }

    static PortId leaf(int number, int port) {
        return new PortId(new Guid(0x100L + number), port);
    }

    static PortId host(int number, int port) {
        return new PortId(new Guid(0x200L + number), port);
    }

    /** In place of what was there of the same registers. */
    Bench plant(PortId where, Data<?>... registers) {
        List<Data<?>> here = values.computeIfAbsent(where, unused -> new ArrayList<>());
        Stream.of(registers).forEach(value -> here.removeIf(old -> old.layout().equals(value.layout())));
        here.addAll(List.of(registers));
        return this;
    }

    Bench remove(PortId where, Register<?> register) {
        values.getOrDefault(where, new ArrayList<>())
                .removeIf(value -> value.layout().equals(register.layout()));
        return this;
    }

    Bench refuse(PortId where, Register<?> register) {
        refused.computeIfAbsent(where, unused -> new ArrayList<>()).add(register);
        return remove(where, register);
    }

    /** Begins a window at every port. They all carry clean bits for that long. */
    Bench window(double seconds) {
        values.keySet().stream().filter(port -> port.port() == 1).toList().forEach(port -> {
            RegisterValues start = registers(port).counts();
            windowStarts.put(port, start);
            BitErrors errors = start.get(BitErrors.REGISTER).orElseThrow();
            double end = errors.seconds() + seconds;
            plant(
                    port,
                    counts(end, errors.count(BerKind.SYMBOL)),
                    histogram(
                            end, start.get(FecHistogram.REGISTER).orElseThrow().count(1)));
        });
        return this;
    }

    /** An adapter that can do Gen4 x16, with a link of each width. */
    Bench pcie(int host, int generation, int slotGeneration, int... widths) {
        return plant(
                host(host, 0),
                IntStream.range(0, PcieLink.INDEXES)
                        .mapToObj(index -> index >= widths.length
                                ? PcieLink.at(index)
                                : PcieLink.at(index).toBuilder()
                                        .set(PcieLink.ADDRESS, 0x3b00 + 0x100L * index)
                                        .set(PcieLink.BEST_WIDTH, 16)
                                        .set(PcieLink.BEST_SPEED, PcieLink.speedBit(4))
                                        .set(PcieLink.WIDTH, widths[index])
                                        .set(PcieLink.SPEED, PcieLink.speedBit(generation))
                                        .set(
                                                PcieLink.SLOT_SPEED,
                                                slotGeneration == 0 ? 0 : PcieLink.speedBit(slotGeneration))
                                        .build())
                        .toArray(Data<?>[]::new));
    }

    static Data<BitErrors> counts(double seconds, double symbolErrors) {
        return BitErrors.REGISTER
                .request()
                .set(BitErrors.MILLIS, (long) (1000 * seconds))
                .set(BitErrors.BITS, (long) (seconds * BITS_PER_SECOND))
                .set(BitErrors.fields(BerKind.SYMBOL).count(), (long) symbolErrors)
                .build();
    }

    static Data<FecHistogram> histogram(double seconds, double nearLimit) {
        return FecHistogram.REGISTER
                .request()
                .set(FecHistogram.COUNTS, 0, (long) (seconds * BITS_PER_SECOND / 2720))
                .set(FecHistogram.COUNTS, 1, (long) nearLimit)
                .build();
    }

    private static Data<FecBins> bins() {
        return FecBins.REGISTER
                .request()
                .set(FecBins.TYPE, FecBins.LOW_LATENCY)
                .set(FecBins.COUNT, 2)
                .set(FecBins.LOW.get(1), 6)
                .build();
    }

    static Data<LinkStatus> link(int fec, int speed) {
        return LinkStatus.REGISTER
                .request()
                .set(LinkStatus.FEC, fec)
                .set(LinkStatus.SPEED, speed)
                .build();
    }

    /** It measures its temperature, and receives 1 mW on each lane. */
    static Data.Builder<ModuleInfo> module() {
        Data.Builder<ModuleInfo> module = ModuleInfo.REGISTER
                .request()
                .set(ModuleInfo.TYPE, ModuleInfo.ACTIVE_CABLE)
                .set(ModuleInfo.SENSORS, (1L << Sensor.TEMPERATURE.bit()) | (1L << Sensor.RX_POWER.bit()))
                .set(ModuleInfo.fields(Sensor.TEMPERATURE).values().get(0), 45 * 256);
        ModuleInfo.fields(Sensor.RX_POWER).values().forEach(lane -> module.set(lane, 1000));
        return module;
    }

    static Data<DownReason> downReason(int code) {
        return DownReason.REGISTER.request().set(DownReason.CODE, code).build();
    }

    static Data<Product> product(String part) {
        return Product.REGISTER
                .request()
                .set(Product.PART, Product.PART.parse(part))
                .build();
    }

    static Data<ChipTemperature> heat(int celsius) {
        return ChipTemperature.REGISTER
                .request()
                .set(ChipTemperature.NOW, 8L * celsius)
                .build();
    }

    static Data<FanSpeed> fan(int number, int rpm) {
        return FanSpeed.REGISTER
                .request()
                .set(FanSpeed.FAN, number)
                .set(FanSpeed.RPM, rpm)
                .build();
    }

    static Data<PowerSupplies> supplies(long status1, long fan1, long status2, long fan2) {
        return PowerSupplies.REGISTER
                .request()
                .set(PowerSupplies.WORDS.get(0), PowerSupplies.STATUS, status1)
                .set(PowerSupplies.WORDS.get(0), PowerSupplies.FAN, fan1)
                .set(PowerSupplies.WORDS.get(1), PowerSupplies.STATUS, status2)
                .set(PowerSupplies.WORDS.get(1), PowerSupplies.FAN, fan2)
                .build();
    }

    private RegisterValues registers(PortId where) {
        RegisterValues registers = new RegisterValues();
        values.getOrDefault(where, List.of()).forEach(registers::add);
        refused.getOrDefault(where, List.of()).forEach(registers::refuse);
        return registers;
    }

    Snapshot live() {
        Map<PortId, CableEnd> ends = new HashMap<>();
        Map<Guid, Device> devices = new HashMap<>();
        values.keySet().stream()
                .filter(where -> !unsupported.contains(where.node()))
                .forEach(where -> {
                    if (where.port() == 0) {
                        devices.put(where.node(), new Device(where.node(), registers(where)));
                    } else {
                        ends.put(
                                where,
                                new CableEnd(
                                        where,
                                        where.port() == 1,
                                        "",
                                        true,
                                        registers(where),
                                        Stream.ofNullable(windowStarts.get(where))
                                                .toList()));
                    }
                });
        return Snapshot.of(fabric)
                .with(
                        Cables.class,
                        new Cables(
                                ends,
                                windowStarts.isEmpty() ? Cables.Mode.ONCE : Cables.Mode.WINDOW,
                                unsupported,
                                frozen,
                                Instant.EPOCH))
                .with(Devices.class, new Devices(devices, unsupported));
    }

    /** As it is after a snapshot's file, whose text may be changed. */
    Snapshot saved(UnaryOperator<String> edit) {
        Snapshot live = live();
        Snapshot opened = Snapshot.of(fabric);
        for (Collector collector : List.of(new CableCollector(), new DeviceCollector())) {
            for (Json json : collector.save(live).stream().toList()) {
                opened = collector.restore(opened, JsonInput.parse(Path.of("saved.json"), edit.apply(json.line())));
            }
        }
        return opened;
    }

    /** By way of a file, so that each test shows that the file keeps what decides. */
    Snapshot snapshot() {
        return saved(text -> text);
    }

    Status status(Check check) {
        return status(check, snapshot());
    }

    static Status status(Check check, Snapshot snapshot) {
        return check.reasonToSkip(snapshot).isPresent()
                ? Status.SKIPPED
                : Status.of(
                        check.run(snapshot).stream().anyMatch(finding -> finding.severity() != Severity.INFO),
                        check.coverage(snapshot),
                        false);
    }

    List<Severity> severities(Check check) {
        return check.run(snapshot()).stream().map(Finding::severity).toList();
    }
}
