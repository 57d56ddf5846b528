package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Report;
import org.ibscope.health.internal.cabling.PlanCollector;
import org.ibscope.health.internal.cabling.PlanComparison;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthRunnerTest {
    private final HealthRunner examiner = new HealthRunner(List::of);

    private record Fixed(String id, Supplier<List<Finding>> findings) implements Check {
        @Override
        public List<Finding> run(Snapshot snapshot) {
            return findings.get();
        }
    }

    private Snapshot collect(Map<String, List<String>> settings) {
        return examiner.collect(examiner.prepare(settings), new FabricBuilder().build(), any -> true, null);
    }

    private Report add(String id, Severity severity) {
        examiner.addCheck(new Fixed(id, () -> List.of(new Finding(severity, id, "", List.of()))));
        return examiner.judge(collect(Map.of()));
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
    void aCheckThatThrowsIsSkippedAndMakesTheRunIncomplete() {
        examiner.addCheck(new Fixed("broken", () -> {
            throw new IllegalStateException("oops");
        }));
        Report report = add("sound", Severity.ERROR);
        assertThat(report.outcomes()).extracting(Report.Outcome::status).containsExactly("skipped", "failed");
        assertThat(report.exitStatus()).isEqualTo(3);
    }

    @Test
    void aComponentThatCannotStartMakesTheRunIncomplete() {
        HealthRunner lacking = new HealthRunner(() -> List.of(new Gap(List.of(), "it could not be started", "")));
        assertThat(lacking.judge(Snapshot.of(new FabricBuilder().build())).exitStatus())
                .isEqualTo(3);
    }

    @Test
    void checksThatAreLeftOutAreSkippedNotPassed() {
        add("a", Severity.ERROR);
        add("b", Severity.ERROR);
        Function<Map<String, List<String>>, List<String>> statuses =
                settings -> examiner.judge(collect(settings)).outcomes().stream()
                        .map(Report.Outcome::status)
                        .toList();
        assertThat(statuses.apply(Map.of("only", List.of("b")))).containsExactly("skipped", "failed");
        assertThat(statuses.apply(Map.of("skip", List.of("b")))).containsExactly("failed", "skipped");
        assertThatThrownBy(() -> examiner.prepare(Map.of("skip", List.of("c"))))
                .hasMessage("there is no check 'c'; there are a, b");
    }

    @Test
    void aCollectorThatThrowsLeavesAGap() {
        examiner.addCollector(new Collector() {
            @Override
            public String name() {
                return "fans";
            }

            @Override
            public Snapshot collect(Snapshot snapshot, Context context) {
                throw new IbException("no fan");
            }
        });
        assertThat(add("a", Severity.INFO).snapshot().gaps())
                .extracting(Gap::problem)
                .containsExactly("reading the fans failed: no fan");
        assertThat(examiner.collect(
                                examiner.prepare(Map.of()),
                                new FabricBuilder().build(),
                                each -> !each.name().equals("fans"),
                                null)
                        .complete())
                .as("without it")
                .isTrue();
    }

    @Test
    void filesAreReadBeforeTheScanAndNeverAgain(@TempDir Path folder) throws IOException {
        add("cabling", Severity.ERROR);
        examiner.addCollector(new PlanCollector());
        Path accepted = Files.writeString(folder.resolve("accepted"), "cabling");
        Path plan = Files.writeString(folder.resolve("plan"), "nonsense");
        Map<String, List<String>> settings =
                Map.of("accept", List.of(accepted.toString()), "plan", List.of(plan.toString()));
        assertThatThrownBy(() -> examiner.prepare(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(plan.toString());

        Files.writeString(plan, "Switch,Port,Host,Port\ns1,1,h1,1\n");
        Snapshot prepared = examiner.prepare(settings);
        Files.delete(accepted);
        Files.delete(plan);
        Report report = examiner.judge(examiner.collect(prepared, SimFixture.fabric("s1:1-h1:1"), any -> true, null));
        assertThat(report.snapshot().get(PlanComparison.class)).isPresent();
        assertThat(report.outcomes().get(0).accepted()).hasSize(1);
        assertThat(report.exitStatus()).isZero();
    }

    @Test
    void anOptionThatNoCollectorTakesIsRefused() {
        assertThatThrownBy(() -> examiner.prepare(Map.of("routes", List.of(""))))
                .hasMessageStartingWith("--routes needs a bundle");
        assertThat(examiner.prepare(Map.of("routes", List.of())).complete()).isTrue();
    }
}
