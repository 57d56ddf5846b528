package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.phy.internal.read.Bench.fan;
import static org.ibscope.phy.internal.read.Bench.heat;
import static org.ibscope.phy.internal.read.Bench.host;
import static org.ibscope.phy.internal.read.Bench.leaf;
import static org.ibscope.phy.internal.read.Bench.product;
import static org.ibscope.phy.internal.read.Bench.supplies;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.checks.FansCheck;
import org.ibscope.phy.internal.checks.PcieCheck;
import org.ibscope.phy.internal.checks.PowerSupplyCheck;
import org.ibscope.phy.internal.checks.TemperatureCheck;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanSpeed;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verdicts on temperatures, fans, power supplies and PCIe links. */
class DeviceChecksTest {
    private static final PortId LEAF = leaf(0, 0);

    private final Bench bench = new Bench();
    private final Check temperature = new TemperatureCheck(),
            fans = new FansCheck(),
            power = new PowerSupplyCheck(),
            pcie = new PcieCheck();

    @Test
    void aDeviceWithoutRegistersIsCountedAndOneThatIsAbsentIsUnproven() {
        bench.unsupported.add(LEAF.node());
        assertThat(bench.status(temperature)).isEqualTo(Status.PASSED);
        assertThat(Stream.of(temperature, fans, pcie)
                        .map(check -> check.coverage(bench.snapshot()).share()))
                .containsExactly("11 of 12 devices", "5 of 6 devices", "6 of 6 devices");
        bench.values.remove(leaf(1, 0));
        assertThat(Stream.of(temperature, fans, power).map(bench::status)).containsOnly(Status.UNPROVEN);
        assertThat(bench.status(pcie)).isEqualTo(Status.PASSED);
    }

    @Test
    void inTheFirstFormatAbsenceWithoutAGapWasARefusal() {
        bench.remove(LEAF, PowerSupplies.REGISTER).values.remove(leaf(1, 0));
        bench.values.forEach((where, values) -> values.removeIf(value -> IntStream.range(1, PcieLink.INDEXES)
                .anyMatch(index -> PcieLink.at(index).equals(value))));
        Snapshot old = bench.saved(text -> text.replaceFirst("\"format\": ?2", "\"format\": 1"));
        assertThat(Stream.of(temperature, power, pcie).map(check -> Bench.status(check, old)))
                .containsOnly(Status.PASSED);
        assertThat(Stream.of(temperature, power, pcie).map(bench::status)).containsOnly(Status.UNPROVEN);
    }

    @ParameterizedTest
    @CsvSource({"94, PASSED", "95, FAILED", "0, UNPROVEN"})
    void aChipThatReadsZeroIsNotCool(int celsius, Status status) {
        assertThat(bench.plant(LEAF, heat(celsius)).status(temperature)).isEqualTo(status);
    }

    @Test
    void aFanWhoseSpeedIsAbsentIsNotGood() {
        assertThat(bench.plant(LEAF, fan(1, 7000)).status(fans)).isEqualTo(Status.UNPROVEN);
        assertThat(bench.refuse(LEAF, FanSpeed.REGISTER).status(fans)).isEqualTo(Status.PASSED);
        assertThat(bench.refuse(LEAF, FanAlarms.REGISTER).severities(fans)).isEmpty();
        assertThat(fans.coverage(bench.snapshot()).share()).isEqualTo("5 of 6 devices");
    }

    @ParameterizedTest
    @CsvSource({
        "0x50000010, 2, 0x50000010, 1, FAILED",
        "0x50000010, 2, 0x50000010, 0, FAILED",
        "0x50000010, 0, 0x50000010, 0, PASSED",
        "0x50000010, 3, 0x50000010, 3, PASSED",
        "0x50000010, 2, 0x50000000, 2, FAILED",
        "0x50000010, 2, 0x70000020, 2, UNPROVEN",
        "0, 0, 0, 0, UNPROVEN"
    })
    void aSupplyIsJudgedWithItsFan(long status1, long fan1, long status2, long fan2, Status status) {
        assertThat(bench.plant(LEAF, supplies(status1, fan1, status2, fan2)).status(power))
                .isEqualTo(status);
    }

    @Test
    void aModelThatItsChassisFeedsIsExempt() {
        assertThat(bench.plant(LEAF, product("BLADE"), supplies(0, 0, 0, 0)).status(power))
                .isEqualTo(Status.PASSED);
    }

    @ParameterizedTest
    @CsvSource({
        "4, 4, 8, WARNING",
        "4, 4, 8 8,",
        "4, 4, 4 4 4 4,",
        "4, 4, 8 4 4,",
        "4, 4, 8 4, WARNING",
        "4, 4, 16 8, WARNING",
        "3, 4, 16, WARNING",
        "3, 3, 16, INFO",
        "3, 0, 16, INFO",
        "1, 0, 16, WARNING"
    })
    void pcieLinksAreJudgedTogether(int generation, int slot, String widths, @Nullable Severity severity) {
        bench.pcie(
                0,
                generation,
                slot,
                Stream.of(widths.split(" ")).mapToInt(Integer::parseInt).toArray());
        assertThat(bench.severities(pcie)).isEqualTo(Stream.ofNullable(severity).toList());
    }

    @Test
    void aPairOfHostsThatAreNarrowAlikeAreBuiltSo() {
        List.of(0, 1).forEach(host -> bench.pcie(host, 4, 4, 8).plant(host(host, 0), product("OTHER")));
        assertThat(bench.severities(pcie)).containsExactly(Severity.INFO);
    }

    @Test
    void firmwareThatIgnoresTheIndexHasOneLink() {
        Data<PcieLink> narrow = bench.pcie(0, 4, 4, 8)
                .live()
                .get(Devices.class)
                .orElseThrow()
                .byGuid()
                .get(host(0, 0).node())
                .pcie()
                .orElseThrow()
                .data();
        bench.plant(
                host(0, 0),
                IntStream.range(0, PcieLink.INDEXES)
                        .mapToObj(index ->
                                narrow.toBuilder().set(PcieLink.INDEX, index).build())
                        .toArray(Data<?>[]::new));
        assertThat(bench.severities(pcie)).containsExactly(Severity.WARNING);
    }
}
