package org.ibscope.routing.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.Test;

/** A ring of five, where the routes of fewest hops wait for each other in both directions. */
class LaneSearchTest {
    private final Routed ring = Routed.ring(5);
    private final Set<Port> asked = new HashSet<>();

    private CreditLoops search(
            ToIntBiFunction<Integer, Integer> level, ToIntBiFunction<LaneSource.Turn, Integer> lane) {
        return ring.analyse(new LaneSource() {
                    @Override
                    public Map<Turn, Data<SlToVlTable>> lanes(List<Turn> turns) {
                        return turns.stream().collect(Collectors.toMap(turn -> turn, turn -> {
                            Data.Builder<SlToVlTable> table = SlToVlTable.LAYOUT.builder();
                            IntStream.range(0, 16)
                                    .forEach(each -> table.set(SlToVlTable.LANES, each, lane.applyAsInt(turn, each)));
                            return table.build();
                        }));
                    }

                    @Override
                    public List<Data<PathRecord>> paths(Port host) {
                        assertThat(asked.add(host))
                                .as("one table for each host")
                                .isTrue();
                        int from = Integer.parseInt(host.node().name().substring(1));
                        return IntStream.range(0, 5)
                                .mapToObj(to -> PathRecord.LAYOUT
                                        .builder()
                                        .set(PathRecord.DLID, ring.lid("h" + to))
                                        .set(PathRecord.SL, level.applyAsInt(from, to))
                                        .build())
                                .toList();
                    }
                })
                .creditLoops();
    }

    /** 1 for the pairs whose way takes the cable between s4 and s0. */
    private static int dateline(int from, int to) {
        return Math.abs(from - to) > 2 ? 1 : 0;
    }

    @Test
    void withoutLanesTheLoopIsAWarningThatSaysSo() {
        assertThat(ring.analyse().creditLoops().findings(ring.fabric))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
                    assertThat(finding.message()).startsWith("Unless virtual lanes");
                    assertThat(finding.ports()).hasSize(5);
                });
    }

    @Test
    void eachCableOfTheLoopBeginsWhereTheLastOneEnded() {
        List<Port> exits = search((from, to) -> 3, (turn, level) -> level).cycle().stream()
                .peek(hop -> assertThat(hop.lane()).isEqualTo(3))
                .map(hop -> ring.fabric.port(hop.from()))
                .toList();
        assertThat(exits).hasSize(5);
        IntStream.range(0, 5)
                .forEach(i -> assertThat(exits.get(i).peer().node())
                        .isEqualTo(exits.get((i + 1) % 5).node()));
    }

    @Test
    void serviceLevelsOnLanesOfTheirOwnBreakTheLoop() {
        assertThat(search(LaneSearchTest::dateline, (turn, level) -> level))
                .isEqualTo(new CreditLoops(CreditLoops.Basis.LANES, List.of(), 0));
        assertThat(asked).hasSize(5);
    }

    @Test
    void serviceLevelsThatShareALaneDoNot() {
        assertThat(search(LaneSearchTest::dateline, (turn, level) -> 0).cycle()).hasSize(5);
    }

    @Test
    void theOtherDirectionIsSearchedWhenLanesBreakOnlyOne() {
        for (int broken : List.of(1, 2)) {
            asked.clear();
            assertThat(search(
                                    LaneSearchTest::dateline,
                                    (turn, level) -> turn.out().number() == broken ? level : 0)
                            .cycle())
                    .hasSize(5)
                    .allMatch(hop -> hop.from().port() != broken);
        }
    }

    @Test
    void aLaneThatDependsOnThePortOfEntryCounts() {
        assertThat(search((from, to) -> 0, (turn, level) -> turn.in().number() == 3 ? 0 : 1)
                        .cycle())
                .isEmpty();
    }

    @Test
    void aSilentAdministratorLeavesTheLoopUnconfirmedAndTheRunIncomplete() {
        assertThat(search(
                                (from, to) -> {
                                    throw new IbException("no answer");
                                },
                                (turn, level) -> level)
                        .basis())
                .isEqualTo(CreditLoops.Basis.ONE_LANE);
    }
}
