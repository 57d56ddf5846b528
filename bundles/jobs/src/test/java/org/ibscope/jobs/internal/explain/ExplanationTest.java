package org.ibscope.jobs.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.TestJobs;
import org.ibscope.mad.pm.Counter;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    private static final Map<String, CheckTraits> CHECKS = Map.of(
            "fans",
            traits(Finds.Harm.NONE, false),
            "link-flapping",
            traits(Finds.Harm.FLAPPING, false),
            "optics",
            traits(Finds.Harm.WEAK_SIGNAL, false),
            "ber",
            traits(Finds.Harm.ERRORS, true),
            "cable-trial",
            traits(Finds.Harm.ERRORS, false));

    private final Wiring tree = Wiring.tree();
    private final MadeUpPast past = new MadeUpPast(tree);

    private static CheckTraits traits(Finds.Harm harm, boolean counts) {
        return new CheckTraits(Set.of(Finds.Kind.CABLE), harm, Set.of(), true, Set.of(), counts);
    }

    private static Explanation explain(String hosts, MadeUpPast past) {
        JobPaths job = TestJobs.of(hosts, past.fabric());
        return Explanation.of(
                job,
                past,
                RecordedCoverage.of(past, Snapshot.of(past.fabric()), CHECKS),
                CHECKS,
                job::paths,
                "a test",
                List.of());
    }

    private Explanation present(String hosts, Outcome... outcomes) {
        JobPaths job = TestJobs.of(hosts, tree.build());
        Report report = new Report(Snapshot.of(job.planes().merged()), List.of(outcomes));
        return Explanation.of(
                job, new ReportAsRecording(report, past.range()), report, CHECKS, job::paths, "a test", List.of());
    }

    private static List<String> suspects(String hosts, MadeUpPast past) {
        return explain(hosts, past).suspects().stream()
                .map(suspect -> suspect.first().message())
                .toList();
    }

    private static String text(Explanation found) {
        StringWriter text = new StringWriter();
        new ExplanationText(found, new PrintWriter(text)).print(false);
        return text.toString();
    }

    private Outcome outcome(String check, Evidence atFirstHost, Finding... findings) {
        return Outcome.of(
                        check,
                        Coverage.ofCables(
                                past.fabric(),
                                cable -> cable.a().id().equals(tree.id("leaf0", 1)) ? atFirstHost : Evidence.JUDGED),
                        List.of(findings))
                .with(CHECKS.getOrDefault(check, CheckTraits.UNKNOWN));
    }

    @Test
    void anUnprovenCheckOnThePathsIsSaidEverywhere() {
        Outcome ber = outcome("ber", Evidence.missing("no answer", "Try again."));
        Explanation found = present("node[0,4]", ber, outcome("link-speed", Evidence.JUDGED));
        assertThat(found.exitStatus()).isEqualTo(3);
        assertThat(text(found))
                .contains("UNPROVEN ber: leaf0 port 1: no answer. Try again.", "9 of 10 cables")
                .doesNotContain("nothing in the fabric");
        assertThat(found.page().verdict())
                .isEqualTo("Nothing found, but 1 check is unproven, in 10 cables on these hosts' paths");
        assertThat(present("node[1,4]", ber).exitStatus()).isZero();
    }

    @Test
    void aCheckThatSlowsNoJobNeitherFailsNorBlocksIt() {
        Explanation found = present(
                "node[0,4]",
                outcome("link-speed", Evidence.JUDGED),
                outcome(
                        "fans",
                        Evidence.missing("no answer", ""),
                        new Finding(Severity.ERROR, "fan", "", List.of(tree.id("leaf0", 0)))));
        assertThat(found.exitStatus()).isZero();
        assertThat(found.page().verdict()).isEqualTo("No faults found in 10 cables on these hosts' paths");
    }

    @Test
    void aSuspectKeepsItsOwnSeverityWhateverItsRank() {
        Explanation found = present(
                "node[0,4]",
                outcome(
                        "link-flapping",
                        Evidence.JUDGED,
                        new Finding(Severity.WARNING, "flaps", "", List.of(tree.id("leaf0", 1)))),
                outcome(
                        "optics",
                        Evidence.JUDGED,
                        new Finding(Severity.ERROR, "dark", "", List.of(tree.id("leaf1", 1)))));
        assertThat(found.page().entries())
                .extracting(entry -> entry.finding().severity() + " " + entry.check() + " "
                        + entry.finding().message())
                .startsWith(
                        "error optics 2. dark. It touched node4", "warning link-flapping 1. flaps. It touched node0");
    }

    @Test
    void whatServeCouldNotJudgeKeepsThePastFromPassing() {
        past.blindSpots.add(new Recording.BlindSpot("", tree.id("leaf0", 1), "no counters", "", past.range()));
        past.blindSpots.add(new Recording.BlindSpot("ber", tree.id("leaf0", 2), "no answer", "", past.range()));
        assertThat(Stream.of("node0", "node1", "node2")
                        .map(host -> explain(host, past).exitStatus()))
                .containsExactly(3, 3, 0);
        assertThat(text(explain("node[0-1]", past)))
                .contains("INCOMPLETE: leaf0 port 1: no counters", "UNPROVEN ber", "0 of 2 cables");
    }

    @Test
    void aHostWhoseLinksAllFellIsOneSuspectAndTheFirst() {
        MadeUpPast pod = new MadeUpPast(Wiring.rails(1, 2));
        pod.up(pod.wiring.id("leaf0", 2), 0, 120, 150, -1)
                .up(pod.wiring.id("leaf1", 2), 0, 121, 152, -1)
                .up(pod.wiring.id("leaf0", 1), 0, 130);
        assertThat(suspects("gpu[0-1]", pod))
                .containsExactly(
                        "gpu1: each of its 2 links went down, and came back",
                        "leaf0 port 1 <-> gpu0 mlx5_0 port 1: went down, and was still down at the end of that time");
        pod.up(pod.wiring.id("leaf0", 2), 0, 20)
                .up(pod.wiring.id("leaf1", 2), 0, 20)
                .up(pod.wiring.id("leaf0", 1), 0, 20);
        assertThat(suspects("gpu[0-1]", pod)).containsExactly("gpu1: each of its 2 links was down all that time");
    }

    @Test
    void whatHappenedJustBeforeTheRangeCountsOnlyIfItLasts() {
        PortId port = tree.id("leaf0", 1);
        past.up(port, 0, 80, 90, -1);
        assertThat(suspects("node0", past)).isEmpty();
        past.rate(port, 1, "1xHDR");
        assertThat(suspects("node0", past)).singleElement().asString().endsWith("fell from 4xHDR to 1xHDR");
        past.up(port, 0, 70, 70, 80, 80, -1).rate(port, 1, "1xHDR");
        assertThat(suspects("node0", past)).isEmpty();
    }

    @Test
    void aLeafThatWentIsNotBlamedOnItsCables() {
        IntStream.of(1, 2, 3, 4, 11, 12, 13, 14).forEach(port -> past.up(tree.id("leaf0", port), 0, 120, 150, -1));
        assertThat(suspects("node[0-1,4]", past))
                .containsExactly("node[0-1]: cut off, since each link to leaf0 went down, and came back");
        IntStream.rangeClosed(1, 4).forEach(port -> past.up(tree.id("spine0", port), 0, 160, 170, -1));
        assertThat(suspects("node[4,8]", past)).containsExactly("spine0: each link to it went down, and came back");
    }

    @Test
    void hostsBehindASilentLeafAreNotSaidToBeDown() {
        Stream.of("node0 mlx5_0", "node1 mlx5_0")
                .forEach(host -> past.blindSpots.add(
                        new Recording.BlindSpot("", tree.id(host, 1), Recording.BlindSpot.CUT_OFF, "", past.range())));
        assertThat(suspects("node[0-1]", past))
                .containsExactly("node[0-1]: could not be reached through leaf0, since a node did not answer");
    }

    @Test
    void aChangeInABreakIsNotGivenATime() {
        past.up(tree.id("leaf0", 1), 0, 150).restarts.put(MadeUpPast.at(150), MadeUpPast.at(110));
        Suspect suspect = explain("node0", past).suspects().get(0);
        assertThat(suspect.first().message()).contains("while serve was not recording");
        assertThat(suspect.time().since()).isEqualTo(MadeUpPast.at(110));
    }

    @Test
    void aLinkThatCameUpLateIsASuspectUnlessServeDidToo() {
        past.up(tree.id("leaf0", 11), 150, -1);
        assertThat(suspects("node[0,4]", past))
                .singleElement()
                .asString()
                .endsWith("was down at first, and came up later");
        past.restarts.put(MadeUpPast.at(150), Instant.EPOCH);
        assertThat(suspects("node[0,4]", past)).isEmpty();
    }

    @Test
    void aFindingThatStayedOpenOverAQuietTimeIsNoSuspect() {
        PortId port = tree.id("leaf0", 1);
        past.findings.add(new Recording.RecordedFinding(
                "link-flapping",
                new Finding(Severity.ERROR, "flaps", "", List.of(port)),
                new TimeRange(MadeUpPast.at(10), MadeUpPast.at(300))));
        assertThat(suspects("node0", past)).isEmpty();
        past.errors.add(new Recording.Errors(port, Counter.LINK_DOWNED, 1, past.range()));
        assertThat(explain("node0", past).suspects())
                .flatExtracting(Suspect::clues)
                .extracting(Clue::message)
                .contains("flaps");
    }

    @Test
    void aSuspectOfSeverityInfoIsAFaultOnThePage() {
        Finding old = new Finding(Severity.INFO, "old errors", "", List.of(tree.id("leaf0", 1)));
        Explanation found = present("node[0,4]", outcome("ber", Evidence.JUDGED, old));
        assertThat(found.exitStatus()).isEqualTo(1);
        assertThat(found.page().verdict()).startsWith("1 warning");
        assertThat(present("node[0,4]", outcome("cable-trial", Evidence.JUDGED, old))
                        .suspects())
                .as("a trial that is running")
                .isEmpty();
    }

    @Test
    void suspectsRankByTheHarmThatTheirChecksDeclare() {
        Explanation found = present(
                "node[0-2]",
                outcome(
                        "undeclared",
                        Evidence.JUDGED,
                        new Finding(Severity.ERROR, "a", "", List.of(tree.id("leaf0", 1)))),
                outcome("optics", Evidence.JUDGED, new Finding(Severity.ERROR, "b", "", List.of(tree.id("leaf0", 2)))),
                outcome(
                        "cable-trial",
                        Evidence.JUDGED,
                        new Finding(Severity.ERROR, "c", "", List.of(tree.id("leaf0", 3)))));
        assertThat(found.suspects())
                .extracting(suspect -> suspect.first().kind())
                .containsExactly("cable-trial", "optics", "undeclared");
    }
}
