package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.health.Report;
import org.ibscope.mad.MadException;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HealthRunnerTest {
    private static final Setting NAMES = Setting.file("names", "").validatedBy(file -> UserFiles.read(Path.of(file)));
    private static final Threshold HEAT = new Threshold("heat", 70, "");

    private final TestRun run = new TestRun();
    private final SimFixture sim = new SimFixture(SimFixture.fabric("s1:1-h1:1"));

    private static class Fixed implements Check {
        private final String id;
        private final Function<Snapshot, List<Finding>> findings;

        Fixed(String id, Function<Snapshot, List<Finding>> findings) {
            this.id = id;
            this.findings = findings;
        }

        @Override
        public String id() {
            return id;
        }

        @Override
        public List<Finding> run(Snapshot snapshot) {
            return findings.apply(snapshot);
        }
    }

    private record Reads(String name, Set<String> after, UnaryOperator<Snapshot> action) implements Collector {
        @Override
        public Snapshot collect(Snapshot snapshot, Context context) {
            return action.apply(snapshot);
        }
    }

    @AfterEach
    void stop() {
        sim.close();
    }

    private static Finding finding(Severity severity, Object message) {
        return new Finding(severity, message.toString(), "", List.of());
    }

    private Report check(Map<String, List<String>> settings) {
        return run.check(run.prepare(settings), sim.open());
    }

    private Report add(String id, Severity severity) {
        run.checks.add(new Fixed(id, any -> List.of(finding(severity, id))));
        return check(Map.of());
    }

    @Test
    void onlyWarningsAndErrorsFailAndTheWorstComeFirst() {
        assertThat(add("a", Severity.INFO).exitStatus()).isZero();
        assertThat(add("b", Severity.WARNING).exitStatus()).isEqualTo(1);
        assertThat(add("c", Severity.ERROR).entries())
                .extracting(Report.Entry::check)
                .containsExactly("c", "b", "a");
    }

    @Test
    void whateverACheckThrowsOrReturnsCostsOnlyItsOwnResult() {
        List<Function<Snapshot, List<Finding>>> faults = List.of(
                any -> {
                    throw new IllegalStateException();
                },
                any -> {
                    throw new AssertionError();
                },
                any -> {
                    throw new StackOverflowError();
                },
                any -> {
                    throw new OutOfMemoryError();
                },
                any -> {
                    throw new InputException("late");
                },
                any -> {
                    throw new MadException(MadException.Kind.CANCELLED, 0, "its own session was closed");
                },
                any -> null,
                any -> Collections.singletonList(null));
        for (Function<Snapshot, List<Finding>> fault : faults) {
            run.checks.clear();
            run.checks.add(new Fixed("broken", fault));
            Report report = add("sound", Severity.ERROR);
            assertThat(report.outcomes())
                    .extracting(outcome -> outcome.status().toString())
                    .containsExactly("unproven", "failed");
            assertThat(report.snapshot().gaps())
                    .singleElement()
                    .extracting(Gap::problem)
                    .asString()
                    .startsWith("the check broken failed: ");
        }
    }

    @Test
    void aCheckThatHangsIsAGapGetsNoSecondThreadAndIsTakenBackOnceItEnds() {
        Semaphore gate = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        run.checks.add(new Fixed("stuck", any -> {
            calls.incrementAndGet();
            gate.acquireUninterruptibly();
            return List.of();
        }));
        Map<String, List<String>> brief = Map.of("deadline", List.of("0.5"));
        for (int time = 0; time < 3; time++) {
            assertThat(check(brief).snapshot().gaps())
                    .extracting(Gap::problem)
                    .containsExactly("the check stuck did not end in time (0.5 s)");
        }
        assertThat(calls).hasValue(1);
        gate.release(Integer.MAX_VALUE);
        assertThat(Stream.generate(() -> check(brief).exitStatus()).anyMatch(status -> status == 0))
                .isTrue();
    }

    @Test
    void aFloodOfFindingsIsCutAndSaidSo() {
        run.checks.add(new Fixed("flood", any -> Collections.nCopies(Integer.MAX_VALUE, finding(Severity.ERROR, "x"))));
        Report report = check(Map.of());
        assertThat(report.entries()).hasSize(10_000);
        assertThat(report.snapshot().gaps())
                .extracting(Gap::problem)
                .containsExactly("the check flood gave 2147483647 findings, and only the first 10000 are kept");
    }

    @Test
    void aCheckThatCannotSayItsIdMakesTheRunIncomplete() {
        run.checks.add(new Fixed(null, any -> List.of()));
        assertThat(add("sound", Severity.INFO).exitStatus()).isEqualTo(3);
    }

    @Test
    void checksThatAreLeftOutAreSkippedNotPassed() {
        add("a", Severity.ERROR);
        add("b", Severity.ERROR);
        Function<Map<String, List<String>>, List<String>> statuses = settings -> check(settings).outcomes().stream()
                .map(outcome -> outcome.status().toString())
                .toList();
        assertThat(statuses.apply(Map.of("only", List.of("b")))).containsExactly("skipped", "failed");
        assertThat(statuses.apply(Map.of("skip", List.of("b")))).containsExactly("failed", "skipped");
        assertThatThrownBy(() -> run.prepare(Map.of("skip", List.of("c"))))
                .hasMessage("there is no check 'c'; there are a, b");
    }

    @Test
    void aCollectorRunsOnlyForItsChecksAndLeavesAGapIfItThrows() {
        UnaryOperator<Snapshot> fails = any -> {
            throw new IbException("none");
        };
        run.collectors.addAll(List.of(new Reads("fans", Set.of(), fails), new Reads("lamps", Set.of(), fails)));
        Map.of("a", "fans", "b", "lamps")
                .forEach((id, collector) -> run.checks.add(new Fixed(id, any -> List.of()) {
                    @Override
                    public Set<String> needs() {
                        return Set.of(collector);
                    }
                }));
        assertThat(check(Map.of("skip", List.of("b"))).snapshot().gaps())
                .extracting(Gap::problem)
                .containsExactly("reading the fans failed: none");
        assertThat(check(Map.of("skip", List.of("a"))).snapshot().gaps())
                .extracting(Gap::problem)
                .containsExactly("reading the lamps failed: none");
    }

    @Test
    void aCollectorSeesWhatThoseThatItNamesAddedWhateverTheirNames() {
        run.collectors.add(new Reads("a", Set.of("z", "absent"), so -> so.withNote("a saw " + so.notes())));
        run.collectors.add(new Reads("z", Set.of(), so -> so.withNote("z")));
        assertThat(check(Map.of()).snapshot().notes()).containsExactly("z", "a saw [z]");
    }

    @Test
    void collectorsThatWaitForEachOtherStillRun() {
        run.collectors.add(new Reads("a", Set.of("b"), so -> so.withNote("a")));
        run.collectors.add(new Reads("b", Set.of("a"), so -> so.withNote("b")));
        assertThat(check(Map.of()).snapshot().notes()).containsExactly("a", "b");
    }

    @Test
    void aCollectorCannotTakeAwayWhatOthersAdded() {
        run.collectors.add(new Reads("a", Set.of(), snapshot -> snapshot.with(new Gap(List.of(), "unread", ""))));
        run.collectors.add(new Reads("b", Set.of(), any -> Snapshot.of(new FabricBuilder().build())));
        Snapshot snapshot = check(Map.of()).snapshot();
        assertThat(snapshot.fabric().nodes()).hasSize(2);
        assertThat(snapshot.complete()).isFalse();
    }

    @Test
    void aChecksOwnOptionAndThresholdAreTestedBeforeTheScanAndReachIt() {
        run.checks.add(new Fixed("hot", snapshot -> List.of(finding(Severity.INFO, HEAT.in(snapshot)))) {
            @Override
            public List<Setting> options() {
                return List.of(NAMES);
            }

            @Override
            public List<Threshold> thresholds() {
                return List.of(HEAT);
            }
        });
        Function<List<String>, String> limit = texts ->
                check(Map.of("threshold", texts)).entries().get(0).finding().message();
        assertThat(limit.apply(List.of())).isEqualTo("70.0");
        assertThat(limit.apply(List.of("heat=1", "PortRcvErrors=5/min", "HEAT = -2.5")))
                .isEqualTo("-2.5");
        assertThatThrownBy(() -> run.prepare(Map.of("threshold", List.of("heat=warm"))))
                .hasMessageStartingWith("expected a number, as in heat=70");
        assertThatThrownBy(() -> run.prepare(Map.of("threshold", List.of("haet=1"))))
                .hasMessageEndingWith("own thresholds are heat");
        assertThatThrownBy(() -> run.prepare(Map.of("names", List.of("no-such-file"))))
                .isInstanceOf(InputException.class);
    }

    @Test
    void filesAreReadBeforeTheScanAndNeverAgain(@TempDir Path folder) throws IOException {
        add("cabling", Severity.ERROR);
        Path accepted = Files.writeString(folder.resolve("accepted"), "cabling");
        Snapshot prepared = run.prepare(Map.of("accept", List.of(accepted.toString())));
        Files.delete(accepted);
        Report report = run.check(prepared, sim.open());
        assertThat(report.outcomes().get(0).accepted()).hasSize(1);
        assertThat(report.exitStatus()).isZero();
    }

    @Test
    void anOptionWhoseBundleHasLeftIsRefused() {
        assertThatThrownBy(() -> run.prepare(Map.of("routes", List.of(""))))
                .hasMessageStartingWith("--routes needs a bundle");
        assertThat(run.prepare(Map.of("routes", List.of())).complete()).isTrue();
    }
}
