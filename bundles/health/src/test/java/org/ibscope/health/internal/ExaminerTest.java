package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Report;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.Test;

class ExaminerTest {
    private final Examiner examiner = new Examiner(List::of);

    private record Fixed(String id, Supplier<List<Finding>> findings) implements Check {
        @Override
        public List<Finding> run(Snapshot snapshot) {
            return findings.get();
        }
    }

    private Report add(String id, Severity severity) {
        examiner.addCheck(new Fixed(id, () -> List.of(new Finding(severity, id, "", List.of()))));
        return examiner.judge(examiner.collect(new FabricBuilder().build(), Map.of(), null));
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
    }
}
