package org.ibscope.repair.internal.isolate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibscope.repair.internal.isolate.SmallTree.leaf;
import static org.ibscope.repair.internal.isolate.SmallTree.spine;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;

/** A cable between two switches, with a clock and readings that each test sets. */
class TrialJudgeTest implements TrialJudge.Instruments {
    private static final PortId NEAR = leaf(1, 33), FAR = spine(1, 2);
    private static final Duration FOR_PROOF = Duration.ofMinutes(25);
    private static final long MAXIMUM = 0xffff;

    private final Fabric fabric = new SmallTree().builder.build();
    private final TrialJudge judge = new TrialJudge(this, fabric);
    private final Map<PortId, Map<Counter, Long>> counts = Map.of(NEAR, new HashMap<>(), FAR, new HashMap<>());
    private final List<Snapshot> saved = new ArrayList<>();
    private final List<Outcome> others = new ArrayList<>();
    private final List<Gap> gaps = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private String serial = "A";
    private boolean tellsBer = true;

    private record Age(Duration ofCounts) {}

    @Override
    public Snapshot read(Link cable, List<String> thresholds) {
        Map<PortId, CounterValues> values = new HashMap<>();
        counts.forEach((port, own) -> {
            Map<Counter, Long> all = new HashMap<>(own);
            Stream.of(Counter.values()).forEach(counter -> all.putIfAbsent(counter, 0L));
            values.put(
                    port,
                    CounterValues.of(
                            all,
                            own.keySet().stream()
                                    .filter(counter -> own.get(counter) == MAXIMUM)
                                    .collect(Collectors.toSet()),
                            0));
        });
        return Snapshot.of(fabric)
                .with(Counters.class, new Counters(Map.of(), values))
                .takenAt(now)
                .with(Age.class, new Age(Duration.ofDays(9)))
                .withGaps(gaps)
                .withMeasurements(serial.isEmpty() ? List.of() : List.of(CableSerial.QUANTITY.at(NEAR, serial)));
    }

    @Override
    public Map<String, String> save(Snapshot reading) {
        saved.add(reading);
        return Map.of("all", Integer.toString(saved.size() - 1));
    }

    @Override
    public Snapshot restore(Map<String, String> texts) {
        return saved.get(Integer.parseInt(texts.get("all")));
    }

    @Override
    public Snapshot countFrom(Snapshot reading, Snapshot start) {
        return reading.with(Age.class, new Age(Duration.between(start.taken().orElseThrow(), now)));
    }

    /** One check blames any symbol error or link-down, and one needs time. */
    @Override
    public Report judge(Snapshot reading) {
        Counters counters = reading.get(Counters.class).orElseThrow();
        List<Finding> findings = Stream.of(NEAR, FAR)
                .flatMap(port -> Stream.of(Counter.SYMBOL_ERRORS, Counter.LINK_DOWNED)
                        .filter(counter -> counters.total(port, counter).orElse(0) != 0)
                        .map(counter -> fault(
                                counter + " " + counters.total(port, counter).orElseThrow(), NEAR, FAR)))
                .toList();
        Duration left = FOR_PROOF.minus(reading.get(Age.class).orElseThrow().ofCounts);
        Evidence bits = !tellsBer
                ? Evidence.exempt("no registers")
                : left.isNegative() || left.isZero() ? Evidence.JUDGED : Evidence.tooShort("few bits", left);
        return new Report(
                reading,
                Stream.concat(
                                Stream.of(
                                        Outcome.of(
                                                "errors",
                                                Coverage.ofCables(fabric, cable -> Evidence.JUDGED),
                                                findings),
                                        Outcome.of("bits", Coverage.ofCables(fabric, cable -> bits), List.of())),
                                others.stream())
                        .toList());
    }

    private static Finding fault(String message, PortId... ports) {
        return new Finding(Severity.WARNING, message, "", List.of(ports));
    }

    @Override
    public boolean countsErrors(String check) {
        return true;
    }

    @Override
    public Instant now() {
        return now;
    }

    private Trial begin() {
        Isolation isolated =
                new Isolation(new Isolation.End(NEAR, "leaf1", "OLD"), null, null, "anna", now, "flaps", null);
        return judge.begin(isolated, List.of()).trial();
    }

    private TrialJudge.Progress after(Duration time, Trial trial) {
        now = now.plus(time);
        return judge.measure(trial);
    }

    private void count(PortId port, Counter counter, long value) {
        counts.get(port).put(counter, value);
    }

    @Test
    void aQuietMinuteIsNoProofThoughTheTotalsAreDaysOld() {
        Trial trial = begin();
        assertThat(trial.until()).isEqualTo(now.plus(FOR_PROOF));
        TrialVerdict verdict = after(Duration.ofMinutes(1), trial).verdict();
        assertThat(verdict.isGood() || verdict.isBad()).isFalse();
        assertThat(verdict.left()).isEqualTo(Duration.ofMinutes(24));
        assertThat(after(verdict.left(), trial).verdict().isGood()).isTrue();
    }

    @Test
    void theOldCablesErrorsDoNotCount() {
        count(FAR, Counter.SYMBOL_ERRORS, 70);
        TrialVerdict verdict = after(FOR_PROOF, begin()).verdict();
        assertThat(verdict.isGood()).isTrue();
        assertThat(verdict.proof()).contains("still hold the old errors");
    }

    @Test
    void newErrorsFailItAndClearingThemDoesNotUndoThat() {
        count(FAR, Counter.SYMBOL_ERRORS, 70);
        Trial trial = begin();
        count(FAR, Counter.SYMBOL_ERRORS, 73);
        Trial failed = after(Duration.ofMinutes(1), trial).trial();
        assertThat(failed.faults()).containsExactly("SymbolErrorCounter 3");
        count(FAR, Counter.SYMBOL_ERRORS, 0);
        assertThat(after(FOR_PROOF, failed).verdict().isBad()).isTrue();
        serial = "B";
        assertThat(after(FOR_PROOF, failed).trial()).satisfies(anew -> {
            assertThat(anew.hasFailed()).isFalse();
            assertThat(anew.restart()).contains("replaced");
        });
    }

    @Test
    void aCounterThatTheOldCableLeftStuckIsNeitherGoodNorBad() {
        count(NEAR, Counter.SYMBOL_ERRORS, MAXIMUM);
        Trial trial = begin();
        TrialVerdict verdict = after(FOR_PROOF, trial).verdict();
        assertThat(verdict.isGood() || verdict.isBad()).isFalse();
        assertThat(verdict.obstacles()).singleElement().asString().contains("perfquery -R");

        count(NEAR, Counter.SYMBOL_ERRORS, 0);
        TrialJudge.Progress cleared = judge.measure(trial);
        assertThat(cleared.verdict().left()).isEqualTo(FOR_PROOF);
        assertThat(after(FOR_PROOF, cleared.trial()).verdict().isGood()).isTrue();
    }

    @Test
    void aStuckCounterThatNoCheckGoesByIsNoObstacle() {
        count(NEAR, Counter.XMIT_DISCARDS, MAXIMUM);
        assertThat(after(FOR_PROOF, begin()).verdict().isGood()).isTrue();
    }

    @Test
    void aCounterThatGetsStuckDuringTheTrialFailsIt() {
        count(NEAR, Counter.SYMBOL_ERRORS, MAXIMUM - 1);
        Trial trial = begin();
        count(NEAR, Counter.SYMBOL_ERRORS, MAXIMUM);
        assertThat(after(FOR_PROOF, trial).verdict().isBad()).isTrue();
    }

    @Test
    void errorsSinceAClearingCountThoughTheTotalIsLower() {
        count(NEAR, Counter.SYMBOL_ERRORS, 70);
        Trial trial = begin();
        count(NEAR, Counter.SYMBOL_ERRORS, 5);
        assertThat(after(FOR_PROOF, trial).verdict().faults()).containsExactly("SymbolErrorCounter 5");
    }

    @Test
    void aRebootBeginsItAgainAndAFlapFailsIt() {
        Trial trial = begin();
        count(NEAR, Counter.LINK_DOWNED, 1);
        TrialJudge.Progress rebooted = after(FOR_PROOF, trial);
        assertThat(rebooted.trial().restart()).contains("rebooted");
        assertThat(rebooted.verdict().left()).isEqualTo(FOR_PROOF);

        count(FAR, Counter.LINK_DOWNED, 1);
        assertThat(judge.measure(trial).verdict().isBad()).isTrue();
        count(FAR, Counter.LINK_DOWNED, 0);
        count(NEAR, Counter.LINK_DOWNED, 9);
        assertThat(judge.measure(trial).verdict().isBad()).isTrue();
    }

    @Test
    void withoutABerTheCountersProveItAndItSaysSo() {
        tellsBer = false;
        Trial trial = begin();
        assertThat(after(Duration.ofSeconds(1), trial).verdict().isGood()).isFalse();
        TrialVerdict verdict = after(Duration.ofHours(1), trial).verdict();
        assertThat(verdict.isGood()).isTrue();
        assertThat(verdict.proof()).isEqualTo("Judged by errors. Not judged by bits: no registers.");
    }

    @Test
    void readingsThatGoAwayNeverPassIt() {
        Trial trial = begin();
        tellsBer = false;
        assertThat(after(FOR_PROOF, trial).verdict().obstacles())
                .singleElement()
                .asString()
                .contains("bits");
        tellsBer = true;
        serial = "";
        assertThat(judge.measure(trial).verdict().isGood()).isFalse();
        serial = "A";
        gaps.add(new Gap(List.of(FAR), "no answer", ""));
        assertThat(judge.measure(trial).verdict().isGood()).isFalse();
        assertThatThrownBy(this::begin).hasMessageContaining("no answer");
        gaps.clear();
        assertThat(judge.measure(trial).verdict().isGood()).isTrue();
    }

    @Test
    void whatIsNotThisCablesFaultDoesNotFailIt() {
        others.add(Outcome.of(
                        "busy",
                        new Coverage.Builder("port")
                                .add(NEAR, Evidence.missing("unknown", ""))
                                .build(),
                        List.of(fault("congested", NEAR)))
                .with(new CheckTraits(
                        Set.of(Finds.Kind.ROUTING), Finds.Harm.CONGESTION, Set.of(), true, Set.of(), false)));
        others.add(Outcome.of(
                "slow",
                Coverage.ofCables(fabric, cable -> Evidence.JUDGED),
                List.of(fault("all are slow", NEAR, FAR, leaf(2, 33)))));
        assertThat(after(FOR_PROOF, begin()).verdict().isGood()).isTrue();
    }

    @Test
    void aCheckThatDeclaresNoKindCountsOnlyWithAFindingAtTheCable() {
        others.add(Outcome.of("old", Coverage.ofSubnet(Evidence.JUDGED), List.of(fault("hot", leaf(2, 0)))));
        Trial trial = begin();
        assertThat(trial.checks()).doesNotContain("old");
        assertThat(after(FOR_PROOF, trial).verdict().isGood()).isTrue();
        others.add(Outcome.of("older", Coverage.ofSubnet(Evidence.JUDGED), List.of(fault("bent", NEAR))));
        assertThat(judge.measure(trial).verdict().faults()).containsExactly("bent");
    }

    @Test
    void aLinkThatIsDownIsNotProved() {
        Trial trial = begin();
        now = now.plus(FOR_PROOF);
        TrialJudge.Progress down = new TrialJudge(
                        this, fabric.part(node -> true, port -> !port.id().equals(FAR)))
                .measure(trial);
        assertThat(down.isDown()).isTrue();
        assertThat(statusOf(down)).isEqualTo(Status.FAILED);
    }

    private Status statusOf(TrialJudge.Progress progress) {
        Snapshot snapshot = Snapshot.of(fabric)
                .with(TrialCollector.Reading.class, new TrialCollector.Reading(now, List.of(progress), Set.of()));
        Check check = new CableTrialCheck();
        return Outcome.of(check.id(), check.coverage(snapshot), check.run(snapshot))
                .status();
    }

    @Test
    void checkIsQuietWhileItRunsAndUnprovenWhenItCannot() {
        Trial trial = begin();
        assertThat(statusOf(judge.measure(trial))).isEqualTo(Status.SKIPPED);
        assertThat(statusOf(after(FOR_PROOF, trial))).isEqualTo(Status.PASSED);
        tellsBer = false;
        assertThat(statusOf(judge.measure(trial))).isEqualTo(Status.UNPROVEN);
        count(NEAR, Counter.SYMBOL_ERRORS, 1);
        assertThat(statusOf(judge.measure(trial))).isEqualTo(Status.FAILED);
    }

    @Test
    void onlyAnotherSerialNumberMakesACableNew() {
        serial = "OLD";
        Trial reseated = begin();
        assertThat(reseated.isNew()).isFalse();
        serial = "B";
        Trial replaced = judge.measure(reseated).trial();
        assertThat(replaced.isNew()).isTrue();
        assertThat(judge.beginAgain(replaced, List.of()).trial().isNew()).isTrue();
    }
}
