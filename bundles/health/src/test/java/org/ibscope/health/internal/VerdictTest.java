package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Report;
import org.ibscope.mad.SessionOptions;
import org.ibscope.sim.internal.SimFixture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the runner makes statuses and an exit status of what checks have judged. */
class VerdictTest {
    private static final Setting PLAN = Setting.value("plan", "TEXT", "");
    private static final Evidence STUCK = Evidence.missing("it is stuck", "Clear it.");

    private final TestRun run = new TestRun();
    private final SimFixture sim = new SimFixture(SimFixture.fabric("s1:1-h1:1 s1:2-h2:1"));

    /** Gives the cable of h2 some evidence, and the other its own. With no evidence for either it is skipped. */
    private record Fake(
            String id, @Nullable Evidence first, @Nullable Evidence second, Function<Link, List<Finding>> atSecond)
            implements Check {
        Fake(String id, @Nullable Evidence first, @Nullable Evidence second) {
            this(id, first, second, cable -> List.of());
        }

        @Override
        public Set<String> needs() {
            return Set.of("data of " + id);
        }

        @Override
        public Optional<String> reasonToSkip(Snapshot snapshot) {
            return Optional.of("nothing was read").filter(any -> first == null);
        }

        @Override
        public Coverage coverage(Snapshot snapshot) {
            return Coverage.ofCables(snapshot.fabric(), cable -> isSecond(cable) ? second : first);
        }

        @Override
        public List<Finding> run(Snapshot snapshot) {
            return atSecond.apply(snapshot.fabric().links().stream()
                    .filter(Fake::isSecond)
                    .findAny()
                    .orElseThrow());
        }

        private static boolean isSecond(Link cable) {
            return cable.a().number() == 2;
        }
    }

    private record Reads(String name, List<Setting> options, List<Gap> gaps) implements Collector {
        @Override
        public Snapshot collect(Snapshot snapshot, Context context) {
            return snapshot.withGaps(gaps);
        }
    }

    @BeforeEach
    void addOneThatPasses() {
        run.checks.add(new Fake("sound", Evidence.JUDGED, Evidence.JUDGED));
    }

    @AfterEach
    void stop() {
        sim.close();
    }

    private Report check(String... settings) {
        Map<String, List<String>> values = new HashMap<>();
        Stream.of(settings)
                .map(each -> each.split("=", 2))
                .forEach(pair -> values.put(pair[0], List.of(pair[1].split(","))));
        return run.check(run.prepare(values), sim.open(SessionOptions.DEFAULT.withTimeoutMillis(20)));
    }

    /** The exit status, and then the statuses in the order of the checks' ids. */
    private static String verdict(Report report) {
        return report.outcomes().stream()
                .map(outcome -> outcome.status().toString())
                .collect(Collectors.joining(" ", report.exitStatus() + " ", ""));
    }

    private static Function<Link, List<Finding>> fault(String... explains) {
        return cable -> List.of(Finding.on(cable, Severity.ERROR, "bad", "").explaining(Set.of(explains)));
    }

    @Test
    void whatIsExemptIsCountedAndNamedAndPasses() {
        run.checks.add(new Fake("a", Evidence.JUDGED, Evidence.exempt("its model lacks it")));
        Report report = check();
        assertThat(verdict(report)).isEqualTo("0 passed passed");
        assertThat(report.json().line()).contains("\"judged\":1,\"of\":2,\"unit\":\"cables\"");
        assertThat(OutcomeLines.of(report))
                .containsExactly("passed   a, sound", "         not judged by a: s1 port 2: its model lacks it");
    }

    @Test
    void whatIsMissingIsUnprovenAndAFaultOutranksThat() {
        run.checks.add(new Fake("a", Evidence.JUDGED, STUCK));
        Report report = check();
        assertThat(verdict(report)).isEqualTo("3 unproven passed");
        assertThat(report.verdict()).doesNotContain("No faults found");
        assertThat(OutcomeLines.of(report)).contains("unproven a: s1 port 2: it is stuck. Clear it.");
        run.checks.add(new Fake("b", STUCK, Evidence.JUDGED, fault()));
        assertThat(verdict(check())).isEqualTo("1 unproven failed passed");
    }

    @Test
    void theLongestWaitIsTheOneToTell() {
        run.checks.add(new Fake(
                "a",
                Evidence.tooShort("too few bits", Duration.ofSeconds(5)),
                Evidence.tooShort("too few bits", Duration.ofMillis(89_500))));
        assertThat(OutcomeLines.of(check()).get(0)).contains("2 cables", "90 s");
    }

    @Test
    void aCheckThatJudgesNothingIsSkippedUnlessTheUserNamedIt() {
        run.checks.add(new Fake("a", null, null));
        run.checks.add(new Fake("b", Evidence.exempt("copper"), Evidence.exempt("copper")));
        assertThat(verdict(check())).isEqualTo("0 skipped skipped passed");
        assertThat(verdict(check("only=a,b,sound"))).isEqualTo("3 unproven unproven passed");
        assertThat(verdict(check("skip=sound"))).isEqualTo("3 skipped skipped skipped");
    }

    @Test
    void anOptionOfACollectorIsJudgedByOneOfItsChecksOrTheRunDoesNotPass() {
        run.checks.add(new Fake("a", null, null));
        run.collectors.add(new Reads("data of a", List.of(PLAN), List.of()));
        assertThat(verdict(check("plan=x"))).isEqualTo("3 unproven passed");
        assertThat(verdict(check("plan=x", "skip=a"))).isEqualTo("3 unproven passed");
        run.collectors.add(new Reads("data of sound", List.of(PLAN), List.of()));
        assertThat(verdict(check("plan=x"))).isEqualTo("0 skipped passed");
    }

    @Test
    void aCollectorsGapLeavesOnlyItsOwnChecksUnprovenAndTheScansLeavesAll() {
        run.checks.add(new Fake("a", null, null));
        run.collectors.add(new Reads("data of a", List.of(), List.of(new Gap(List.of(), "no answer", ""))));
        assertThat(verdict(check())).isEqualTo("3 unproven passed");
        run.checks.remove(1);
        run.collectors.clear();
        run.checks.set(0, new Check() {
            @Override
            public String id() {
                return "tells-no-coverage";
            }

            @Override
            public List<Finding> run(Snapshot snapshot) {
                return List.of();
            }
        });
        assertThat(verdict(check())).isEqualTo("0 passed");
        sim.plant("dead h2");
        assertThat(verdict(check())).isEqualTo("3 unproven");
    }

    @Test
    void aCheckWhoseFindingAnotherStandsForHasFailed() {
        run.checks.add(new Fake("a", Evidence.JUDGED, Evidence.JUDGED, fault("b")));
        run.checks.add(new Fake("b", Evidence.JUDGED, Evidence.JUDGED, fault("a")));
        Report report = check();
        assertThat(report.entries()).hasSize(1);
        assertThat(verdict(report)).isEqualTo("1 failed failed passed");
    }

    @Test
    void nothingIsUnprovenWhereAnyFaultWouldBeAccepted(@TempDir Path folder) throws IOException {
        run.checks.add(new Fake("a", Evidence.JUDGED, STUCK));
        assertThat(verdict(check("accept=" + Files.writeString(folder.resolve("other"), "a h1"))))
                .isEqualTo("3 unproven passed");
        assertThat(verdict(check("accept=" + Files.writeString(folder.resolve("own"), "a h2"))))
                .isEqualTo("0 passed passed");
    }
}
