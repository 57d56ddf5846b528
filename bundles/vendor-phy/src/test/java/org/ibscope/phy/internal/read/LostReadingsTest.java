package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.phy.internal.read.Bench.DAY;
import static org.ibscope.phy.internal.read.Bench.counts;
import static org.ibscope.phy.internal.read.Bench.downReason;
import static org.ibscope.phy.internal.read.Bench.fan;
import static org.ibscope.phy.internal.read.Bench.heat;
import static org.ibscope.phy.internal.read.Bench.histogram;
import static org.ibscope.phy.internal.read.Bench.host;
import static org.ibscope.phy.internal.read.Bench.leaf;
import static org.ibscope.phy.internal.read.Bench.link;
import static org.ibscope.phy.internal.read.Bench.module;
import static org.ibscope.phy.internal.read.Bench.supplies;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.checks.BerCheck;
import org.ibscope.phy.internal.checks.FansCheck;
import org.ibscope.phy.internal.checks.OpticsCheck;
import org.ibscope.phy.internal.checks.PcieCheck;
import org.ibscope.phy.internal.checks.PowerSupplyCheck;
import org.ibscope.phy.internal.checks.TemperatureCheck;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;

/** Whatever readings are taken from a faulty fabric, the check that failed does not pass. */
class LostReadingsTest {
    private record Fault(Supplier<Check> check, Consumer<Bench> plant) {}

    private static final PortId END = leaf(0, 1), LEAF = leaf(0, 0);

    private static final List<Fault> FAULTS = List.of(
            new Fault(BerCheck::new, bench -> bench.plant(END, counts(DAY, 2000))),
            new Fault(BerCheck::new, bench -> bench.window(60).plant(END, counts(DAY + 60, 40))),
            new Fault(BerCheck::new, bench -> bench.plant(END, histogram(DAY, 1e6))),
            new Fault(
                    BerCheck::new,
                    bench -> bench.plant(
                            END,
                            link(7, LinkStatus.HDR),
                            counts(DAY, 0).toBuilder()
                                    .set(BitErrors.fields(BerKind.EFFECTIVE).count(), 2000)
                                    .build())),
            new Fault(
                    BerCheck::new,
                    bench -> bench.plant(
                            END,
                            counts(DAY, 0).toBuilder()
                                    .set(BitErrors.CORRECTED, 1_000_000_000_000L)
                                    .build())),
            new Fault(
                    OpticsCheck::new,
                    bench -> bench.plant(
                            END,
                            module().set(
                                            ModuleInfo.fields(Sensor.RX_POWER)
                                                    .values()
                                                    .get(2),
                                            50)
                                    .build())),
            new Fault(OpticsCheck::new, bench -> bench.plant(leaf(0, 2), module().build(), downReason(1031))),
            new Fault(TemperatureCheck::new, bench -> bench.plant(LEAF, heat(104))),
            new Fault(FansCheck::new, bench -> bench.plant(LEAF, fan(1, 7000), fan(2, 0))),
            new Fault(
                    FansCheck::new,
                    bench -> bench.plant(
                            LEAF,
                            FanAlarms.REGISTER
                                    .request()
                                    .set(FanAlarms.SLOW_LOW, 2)
                                    .build())),
            new Fault(
                    FansCheck::new,
                    bench -> bench.plant(
                            LEAF, FanList.REGISTER.request().set(FanList.LOW, 2).build())),
            new Fault(PowerSupplyCheck::new, bench -> bench.plant(LEAF, supplies(0x5000_0010, 2, 0, 0))),
            new Fault(PcieCheck::new, bench -> bench.pcie(0, 4, 4, 16, 8)),
            new Fault(PcieCheck::new, bench -> bench.pcie(0, 4, 4, 8)));

    @Property(tries = 1500, seed = "24")
    void aFailedCheckNeverPasses(@ForAll long seed) {
        Random random = new Random(seed);
        Fault fault = FAULTS.get(random.nextInt(FAULTS.size()));
        Bench bench = new Bench();
        assertThat(Bench.status(fault.check.get(), bench.live())).isEqualTo(Status.PASSED);
        fault.plant.accept(bench);
        assertThat(Bench.status(fault.check.get(), bench.live())).isEqualTo(Status.FAILED);

        // One loss at the faulty device, or at all its peers, leaves the least else to keep the check from passing.
        boolean isAtPeers = random.nextInt(4) == 0;
        int port = random.nextInt(3);
        int which = random.nextInt(9);
        Function<Integer, PortId> where =
                random.nextBoolean() ? number -> leaf(number, port) : number -> host(number, port);
        (isAtPeers ? IntStream.range(1, Bench.SIZE) : IntStream.of(0))
                .boxed()
                .map(where)
                .forEach(place -> {
                    List<Data<?>> values = bench.values.getOrDefault(place, List.of());
                    if (which < values.size()) {
                        values.remove(which);
                    } else if (which % 2 == 0) {
                        bench.values.remove(place);
                    } else {
                        bench.windowStarts.remove(place);
                    }
                });
        assertThat(bench.status(fault.check.get())).isNotEqualTo(Status.PASSED);
    }
}
