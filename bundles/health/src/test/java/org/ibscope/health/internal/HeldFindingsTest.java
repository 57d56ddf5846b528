package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.LinkFlappingCheck;
import org.ibscope.health.internal.checks.LinkWidthCheck;
import org.ibscope.health.internal.checks.UnreachableCheck;
import org.ibscope.mad.SessionOptions;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What check says, through the socket, of the findings that the service holds. */
class HeldFindingsTest {
    private final TestRun run = new TestRun();
    private final SimFixture sim = new SimFixture(SimFixture.fabric("s1:1-h1:1 s1:2-h2:1"));
    private Snapshot before;
    private Link cable;

    private record Sweep(Snapshot snapshot, List<OpenFinding> open, Map<String, Coverage> coverage)
            implements SweepResult {
        @Override
        public Map<String, List<Finding>> findings() {
            return Map.of();
        }

        @Override
        public Optional<String> option(String name) {
            return Optional.empty();
        }

        @Override
        public long sweeps() {
            return 1;
        }

        @Override
        public long scans() {
            return 1;
        }

        @Override
        public Instant ended() {
            return Instant.EPOCH;
        }
    }

    @BeforeEach
    void scanWhileAllIsWell() {
        run.checks.addAll(List.of(new UnreachableCheck(), new LinkWidthCheck(), new LinkFlappingCheck()));
        before = check(Map.of()).snapshot();
        cable = before.fabric().links().stream()
                .filter(link -> link.a().number() == 2)
                .findAny()
                .orElseThrow();
    }

    @AfterEach
    void stop() {
        sim.close();
    }

    private Report check(Map<String, List<String>> settings) {
        return run.check(run.prepare(settings), sim.open(SessionOptions.DEFAULT.withTimeoutMillis(20)));
    }

    private List<String> with(String check, Finding held) {
        OpenFinding open = new OpenFinding(1, check, held, held, Instant.EPOCH, Instant.EPOCH, false);
        return HeldFindings.add(check(Map.of()), new Sweep(before, List.of(open), Map.of())).entries().stream()
                .filter(entry -> entry.check().equals(check))
                .map(entry -> entry.finding().severity() + " " + entry.finding().message())
                .toList();
    }

    @Test
    void aDeadNodeIsOneFaultThoughTheServiceMissesItAtTheOtherEnd() {
        sim.plant("dead h2");
        assertThat(with(
                        "unreachable",
                        new Finding(
                                Severity.ERROR,
                                "no counters",
                                "",
                                List.of(cable.b().id()))))
                .singleElement()
                .asString()
                .startsWith("error")
                .doesNotContain("not there now");
    }

    @Test
    void aFaultIsGoneOnlyIfThisRunCouldHaveSeenIt() {
        Finding narrow = Finding.on(cable, Severity.WARNING, "narrow", "");
        assertThat(with("link-width", narrow))
                .singleElement()
                .asString()
                .startsWith("info")
                .endsWith("not there now");
        for (String fault : List.of("dead h2", "pull h2 1")) {
            sim.plant(fault);
            assertThat(with("link-width", narrow)).singleElement().asString().startsWith("warning");
        }
    }

    @Test
    void aNamedCheckThatOnlyTheServiceRunsIsProvedByTheService() {
        Report own = check(Map.of("only", List.of("link-flapping")));
        assertThat(own.exitStatus()).isEqualTo(3);
        Sweep sweep = new Sweep(before, List.of(), Map.of("link-flapping", Coverage.ofSubnet(Evidence.JUDGED)));
        assertThat(HeldFindings.add(own, sweep).exitStatus()).isZero();
    }

    @Test
    void whatTheServiceSawStandStillIsNotProvedByOneReading() {
        Report own = check(Map.of("only", List.of("link-width")));
        Function<Evidence, Integer> statusWith = evidence -> HeldFindings.add(
                        own,
                        new Sweep(
                                before,
                                List.of(),
                                Map.of("link-width", Coverage.ofCables(before.fabric(), link -> evidence))))
                .exitStatus();
        assertThat(statusWith.apply(Evidence.missing("no answer", ""))).isZero();
        assertThat(statusWith.apply(Evidence.stuck("stuck", ""))).isEqualTo(3);
    }
}
