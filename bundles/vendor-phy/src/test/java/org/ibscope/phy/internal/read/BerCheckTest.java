package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.phy.internal.checks.BerCheck;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verdicts on bit errors, on a fabric of cables from port n of one switch to port n of another. */
class BerCheckTest {
    private static final double BITS_PER_SECOND = 4e11, DAY = 86_400;

    private final List<CableEnd> ends = new ArrayList<>();

    private static PortId port(int cable, int side) {
        return new PortId(new Guid(2L * (cable / 200) + side + 1), cable % 200 + 1);
    }

    private static RegisterValues counts(double seconds, double raw, double effective, double symbol) {
        double bits = seconds * BITS_PER_SECOND;
        RegisterValues values = new RegisterValues();
        values.add(BitErrors.REGISTER
                .request()
                .set(BitErrors.MILLIS, (long) (1000 * seconds))
                .set(BitErrors.BITS, (long) bits)
                .set(BitErrors.fields(BerKind.RAW).count(), (long) raw)
                .set(BitErrors.fields(BerKind.EFFECTIVE).count(), (long) effective)
                .set(BitErrors.fields(BerKind.SYMBOL).count(), (long) symbol)
                .build());
        return values;
    }

    private static RegisterValues rates(double raw, double effective, double symbol) {
        double bits = DAY * BITS_PER_SECOND;
        return counts(DAY, raw * bits, effective * bits, symbol * bits);
    }

    private void add(int fec, int speed, RegisterValues now, RegisterValues... earlier) {
        now.add(LinkStatus.REGISTER
                .request()
                .set(LinkStatus.FEC, fec)
                .set(LinkStatus.SPEED, speed)
                .build());
        ends.add(new CableEnd(port(ends.size(), 0), true, "", true, now, List.of(earlier)));
    }

    private void add(RegisterValues now, RegisterValues... earlier) {
        add(14, LinkStatus.NDR, now, earlier);
    }

    private List<Severity> verdicts(boolean isWatched) {
        FabricBuilder fabric = new FabricBuilder();
        Data<PortInfo> up = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                .build();
        Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
        for (int cable = 0; cable < ends.size(); cable++) {
            for (PortId end : List.of(port(cable, 0), port(cable, 1))) {
                nodes.computeIfAbsent(
                                end.node(),
                                guid -> fabric.node(NodeInfo.LAYOUT
                                        .builder()
                                        .set(NodeInfo.NODE_TYPE, NodeType.SWITCH.code())
                                        .set(NodeInfo.NUM_PORTS, 200)
                                        .set(NodeInfo.GUID, guid.value())
                                        .build()))
                        .port(end.port())
                        .info(up);
            }
            fabric.connect(port(cable, 0), port(cable, 1));
        }
        Cables cables = new Cables(
                ends.stream().collect(Collectors.toMap(CableEnd::id, end -> end)),
                isWatched ? Cables.Mode.WATCHED : Cables.Mode.ONCE,
                Set.of(),
                Set.of(),
                Instant.EPOCH);
        ends.clear();
        return new BerCheck()
                .run(Snapshot.of(fabric.build()).with(Cables.class, cables)).stream()
                        .map(Finding::severity)
                        .toList();
    }

    @Test
    void ofPortsSpreadAsInThePublishedTableOnlyThoseAtNvidiasLevelsAreFound() {
        Map.of(0.0, 15_122, 2e-16, 9534, 2e-15, 5012, 2e-14, 635, 2e-13, 83, 2e-12, 39, 6e-12, 18, 2e-11, 15)
                .forEach((effective, ports) -> IntStream.range(0, ports).forEach(i -> {
                    RegisterValues values =
                            rates(i % 300 == 0 ? 3e-6 : i % 30 == 0 ? 3e-7 : Math.pow(10, -10 + i % 3), effective, 0);
                    // Each effective error is a codeword past FEC's limit, and more were just within it.
                    long codewords = (long) (DAY * BITS_PER_SECOND / 2720);
                    values.add(FecHistogram.REGISTER
                            .request()
                            .set(FecHistogram.COUNTS, 0, codewords)
                            .set(FecHistogram.COUNTS, 1, (long) (effective * DAY * BITS_PER_SECOND * 10))
                            .build());
                    values.add(FecBins.REGISTER
                            .request()
                            .set(FecBins.TYPE, FecBins.LOW_LATENCY)
                            .set(FecBins.COUNT, 2)
                            .set(FecBins.LOW.get(1), 6)
                            .build());
                    add(values);
                }));
        List<Severity> found = verdicts(false);
        assertThat(Collections.frequency(found, Severity.ERROR)).isEqualTo(15);
        // The 39 ports just under the limit have the longest tails.
        assertThat(Collections.frequency(found, Severity.WARNING)).isBetween(18, 18 + 39);
    }

    @ParameterizedTest
    @CsvSource({
        "14, 128, 2e-14, 0",
        "7, 128, 2e-14, 1",
        "12, 128, 4e-15, 0",
        "2, 32, 5e-13, 0",
        "13, 32, 2e-12, 1",
        "0, 64, 2e-12, 1"
    })
    void theLimitFollowsTheFecMode(int fec, int speed, double effective, int findings) {
        add(fec, speed, rates(1e-9, effective, 0));
        assertThat(verdicts(false)).hasSize(findings);
    }

    @Test
    void tooFewBitsGiveNoVerdict() {
        add(counts(1, 0, 500, 500));
        add(counts(60, 0, 0, 5));
        add(counts(900, 0, 0, 2));
        assertThat(verdicts(false)).isEmpty();
        add(counts(720, 0, 0, 3));
        add(counts(60, 0, 0, 5000));
        assertThat(verdicts(false)).containsExactly(Severity.ERROR, Severity.ERROR);
    }

    @Test
    void aWindowJudgesTheGrowth() {
        add(counts(DAY + 60, 0, 1e6, 0), counts(DAY, 0, 1e6, 0));
        assertThat(verdicts(false)).containsExactly(Severity.INFO);
        add(counts(DAY + 60, 0, 500, 0), counts(DAY, 0, 0, 0));
        assertThat(verdicts(false)).containsExactly(Severity.ERROR);
    }

    @Test
    void countersThatWereClearedInTheWindowShowNoNegativeGrowth() {
        add(counts(30, 0, 500, 0), counts(DAY, 0, 1e6, 0));
        assertThat(verdicts(false)).containsExactly(Severity.ERROR);
    }

    @Test
    void serveKeepsTheTotalsUntilAWindowAllowsAVerdict() {
        add(counts(DAY + 300, 0, 0, 900), counts(DAY, 0, 0, 900));
        assertThat(verdicts(true)).containsExactly(Severity.ERROR);
        add(counts(DAY + 3600, 0, 0, 900), counts(DAY + 3300, 0, 0, 900), counts(DAY, 0, 0, 900));
        assertThat(verdicts(true)).containsExactly(Severity.INFO);
    }

    @Test
    void aHighRawRateCountsOnlyFarAboveItsPeers() {
        IntStream.range(0, 8).forEach(i -> add(rates(i == 0 ? 5e-5 : 1e-8, 0, 0)));
        assertThat(verdicts(false)).containsExactly(Severity.WARNING);
        IntStream.range(0, 8).forEach(i -> add(rates(i == 0 ? 5e-5 : 2e-6, 0, 0)));
        assertThat(verdicts(false)).isEmpty();
    }

    @Test
    void servesLongWindowStaysBetweenOneAndTwoHours() {
        CableEnd last = new CableEnd(port(0, 0), true, "", true, counts(DAY, 0, 0, 0), List.of());
        for (int minutes = 5; minutes < 600; minutes += 5) {
            CableEnd now = last.with(counts(DAY + 60 * minutes, 0, 0, 0), List.of());
            last = now.with(now.registers(), Baselines.after(last, now));
            List<ErrorRate> windows = last.growth(BerKind.SYMBOL);
            assertThat(windows.get(0).seconds()).isEqualTo(300);
            assertThat(windows.get(2).seconds() / 60).isBetween(Math.min(minutes, 62.0), 135.0);
        }
    }
}
