package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.transport.DriverFacts;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final MadeUpHost.Adapter adapter = new MadeUpHost.Adapter("mlx5_0", 1);
    private final HostPort port = new HostPort(adapter.device(), adapter.port(), DriverFacts.NONE);
    private final Verdict verdict = new Verdict(List.of("one", "two", "left-out"), Set.of("left-out"));

    @Test
    void theStatusFollowsFromTheEvidenceAndAFaultWins() {
        verdict.fail("left-out", port, "broken", "");
        verdict.add("one", port, Evidence.exempt("it has none"));
        assertThat(verdict.line("fine")).isEqualTo("IB UNKNOWN: no check had a port to judge");
        verdict.add("two", port, Evidence.JUDGED);
        assertThat(verdict.exitStatus()).isZero();
        verdict.add("two", port, Evidence.missing("no answer", "Wait."));
        assertThat(verdict.exitStatus()).isEqualTo(3);
        assertThat(verdict.json("fine").line())
                .contains(
                        "\"complete\":false",
                        "{\"id\":\"two\",\"status\":\"unproven\",\"reason\":\"mlx5_0 port 1: no answer\",\"coverage\":{\"judged\":0,\"of\":1,\"unit\":\"ports\"",
                        "{\"id\":\"left-out\",\"status\":\"skipped\",\"reason\":\"left out by --skip\"");
        verdict.fail("one", port, new Wording("", "bad\u001b[0m\nlink", Map.of("parts", "Details")), "");
        assertThat(verdict.exitStatus()).isEqualTo(1);
        assertThat(verdict.line("fine")).isEqualTo("IB FAULT: bad [0m link");
    }

    @Test
    void aLongLineIsCut() {
        IntStream.range(0, 9).forEach(number -> verdict.fail("one", null, "x".repeat(150) + number, ""));
        assertThat(verdict.line("")).endsWith("1; 7 more with --json");
    }

    @Test
    void anotherBundlesCheckHasJudgedUnlessItLeavesAGapOrCannotRun() {
        AdapterCheck check = new AdapterCheck() {
            @Override
            public Set<String> ids() {
                return Set.of("one");
            }

            @Override
            public Result check(Snapshot snapshot, Collector.Context context) {
                throw new AssertionError();
            }
        };
        PortReading reading = new PortReading(port, Instant.EPOCH);
        HostJudge.addResult(reading, check, List.of(), verdict);
        assertThat(verdict.status("one")).isEqualTo(Status.SKIPPED);
        Verdict asked = new Verdict(check.ids(), Set.of());
        HostJudge.addResult(reading, check, List.of("--plan"), asked);
        assertThat(asked.line("")).isEqualTo("IB UNKNOWN: mlx5_0 port 1: --plan could not be checked");
        reading.results.put(check, new AdapterCheck.Result(Map.of(), List.of()));
        HostJudge.addResult(reading, check, List.of(), verdict);
        assertThat(verdict.status("one")).isEqualTo(Status.PASSED);
        reading.results.put(check, new AdapterCheck.Result(Map.of(), List.of(new Gap(List.of(), "silent", ""))));
        HostJudge.addResult(reading, check, List.of(), verdict);
        assertThat(verdict.status("one")).isEqualTo(Status.UNPROVEN);
    }
}
