package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.phy.internal.read.Bench.DAY;
import static org.ibscope.phy.internal.read.Bench.counts;
import static org.ibscope.phy.internal.read.Bench.downReason;
import static org.ibscope.phy.internal.read.Bench.histogram;
import static org.ibscope.phy.internal.read.Bench.host;
import static org.ibscope.phy.internal.read.Bench.leaf;
import static org.ibscope.phy.internal.read.Bench.link;
import static org.ibscope.phy.internal.read.Bench.module;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.checks.BerCheck;
import org.ibscope.phy.internal.checks.OpticsCheck;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a cable counts as judged by ber and by optics. */
class CableCoverageTest {
    private static final PortId END = leaf(0, 1), SPARE = leaf(0, 2);

    private final Bench bench = new Bench();
    private final Check ber = new BerCheck(), optics = new OpticsCheck();

    private Evidence missing() {
        assertThat(bench.status(ber)).isEqualTo(Status.UNPROVEN);
        List<Coverage.Part> parts = ber.coverage(bench.snapshot()).unproven();
        assertThat(parts).hasSize(1);
        return parts.get(0).evidence();
    }

    @Test
    void aShortWindowOnLinksWithCleanTotalsPasses() {
        assertThat(bench.window(1).status(ber)).isEqualTo(Status.PASSED);
        assertThat(ber.coverage(bench.snapshot()).share()).isEqualTo("6 of 6 cables");
    }

    @ParameterizedTest
    @CsvSource({"5, 0, ERROR", "2999, 0, ERROR", "3001, 0, INFO", "3001, 1, ERROR", "4501, 1, INFO"})
    void aBadTotalStaysUntilAWindowDisprovesIt(double seconds, int newErrors, Severity severity) {
        bench.plant(END, counts(DAY, 2000)).window(seconds).plant(END, counts(DAY + seconds, 2000 + newErrors));
        assertThat(bench.severities(ber)).containsExactly(severity);
    }

    @ParameterizedTest
    @CsvSource({"5, WARNING", "3001, INFO"})
    void soDoesALongFecTail(double seconds, Severity severity) {
        assertThat(bench.plant(END, histogram(DAY, 1e6)).window(seconds).severities(ber))
                .containsExactly(severity);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 3000", "600, 0, 2400", "900, 2, 5100", "3100, 2, 2900"})
    void tooFewBitsSayHowMuchLongerItTakes(double seconds, int errors, int left) {
        bench.plant(END, counts(seconds, errors));
        assertThat(missing().needs()).hasSeconds(left);
        assertThat(bench.plant(END, counts(seconds + left + 1, errors)).status(ber))
                .isEqualTo(Status.PASSED);
    }

    @Test
    void anEdrLinkNeedsFewerBits() {
        assertThat(bench.plant(END, link(2, LinkStatus.EDR), counts(60, 0)).status(ber))
                .isEqualTo(Status.PASSED);
    }

    @ParameterizedTest
    @CsvSource({"2, PASSED", "10, UNPROVEN", "30, FAILED"})
    void cleanTotalsDoNotHideErrorsInAShortWindow(int errors, Status status) {
        assertThat(bench.window(5).plant(END, counts(DAY + 5, errors)).status(ber))
                .isEqualTo(status);
    }

    @Test
    void bitsThatStandStillWhileTheClockRunsAreStuck() {
        bench.window(10)
                .plant(
                        END,
                        counts(DAY, 0).toBuilder()
                                .set(BitErrors.MILLIS, (long) (1000 * (DAY + 10)))
                                .build());
        assertThat(missing().reason()).contains("stuck");
        assertThat(missing().needs()).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1})
    void soAreTotalsWithNoBitsOrWithAllOnes(long bits) {
        bench.plant(END, counts(DAY, 0).toBuilder().set(BitErrors.BITS, bits).build());
        assertThat(missing().reason()).contains("stuck");
    }

    @Test
    void aWholeRegisterThatStandsStillIsStuckAfterAMinute() {
        Cables first = bench.live().get(Cables.class).orElseThrow();
        CableEnd same = first.ends().get(END);
        assertThat(CableCollector.isFrozen(first, same, first.time().plusSeconds(59)))
                .isFalse();
        assertThat(CableCollector.isFrozen(first, same, first.time().plusSeconds(60)))
                .isTrue();
        assertThat(bench.window(0).status(ber)).isEqualTo(Status.PASSED);
        bench.frozen.add(END);
        assertThat(missing().reason()).contains("stuck");
    }

    @Test
    void aWindowThatOneEndMissedIsNotProved() {
        bench.window(10).windowStarts.remove(END);
        assertThat(missing().reason()).contains("not read");
    }

    @Test
    void aRefusalIsExemptAndAbsenceIsNot() {
        bench.remove(END, BitErrors.REGISTER);
        assertThat(missing().reason()).contains("not read");
        bench.refuse(END, BitErrors.REGISTER).unsupported.add(host(0, 1).node());
        assertThat(bench.status(ber)).isEqualTo(Status.PASSED);
        assertThat(ber.coverage(bench.snapshot()).share()).isEqualTo("5 of 6 cables");
    }

    @Test
    void copperIsExemptFromOpticsAndSensorsWithoutValuesAreNot() {
        Data<ModuleInfo> copper = ModuleInfo.REGISTER
                .request()
                .set(ModuleInfo.TYPE, ModuleInfo.PASSIVE_COPPER)
                .build();
        assertThat(bench.plant(END, copper).plant(host(0, 1), copper).status(optics))
                .isEqualTo(Status.PASSED);
        assertThat(optics.coverage(bench.snapshot()).share()).isEqualTo("5 of 6 cables");
        bench.plant(
                leaf(1, 1),
                module().set(ModuleInfo.fields(Sensor.TEMPERATURE).values().get(0), 0)
                        .build());
        assertThat(bench.status(optics)).isEqualTo(Status.UNPROVEN);
    }

    @ParameterizedTest
    @CsvSource({
        "57, PASSED",
        "69, PASSED",
        "62, FAILED",
        "66, FAILED",
        "70, FAILED",
        "1060, FAILED",
        "1063, FAILED",
        "71, UNPROVEN",
        "2048, UNPROVEN"
    })
    void aDownReasonThatIsNotKnownIsNeverAPass(int code, Status status) {
        assertThat(bench.plant(SPARE, module().build(), downReason(code)).status(optics))
                .isEqualTo(status);
    }

    @Test
    void aModuleWhoseMemoryCannotBeReadIsStillBlamed() {
        bench.plant(SPARE, ModuleInfo.REGISTER.request().build(), downReason(1027));
        assertThat(bench.severities(optics)).containsExactly(Severity.WARNING);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0x75, 0x3f, HDR",
        "0, 0, 0x1f, EDR",
        "8, 0xf5, 0xff, NDR",
        "8, 0, 0xff,",
        "0, 0xf5, 0x1f, EDR",
        "0, 0x200, 0,"
    })
    void aCablesTopSpeedIsNeverOverstated(int form, int byFirmware, int byModule, @Nullable LinkSpeed speed) {
        LinkStatus status = new LinkStatus(LinkStatus.REGISTER
                .request()
                .set(LinkStatus.CABLE_SPEEDS, byFirmware)
                .build());
        ModuleInfo module = new ModuleInfo(module().set(ModuleInfo.FORM, form)
                .set(ModuleInfo.SPEEDS, byModule)
                .build());
        assertThat(module.topSpeed(status.cableSpeed())).isEqualTo(Optional.ofNullable(speed));
    }
}
