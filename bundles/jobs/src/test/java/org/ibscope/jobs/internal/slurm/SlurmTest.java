package org.ibscope.jobs.internal.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibscope.discovery.JobHosts;
import org.ibscope.process.ProgramRun;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;

class SlurmTest {
    private final List<String> warnings = new ArrayList<>();

    private static Slurm answering(String scontrol, String sacct) {
        return new Slurm(
                command -> Optional.of(command.get(0).equals("scontrol") ? scontrol : sacct)
                        .map(text -> new ProgramRun(text.isEmpty() ? 1 : 0, text, "Invalid job id specified")),
                true);
    }

    @Test
    void aJobsNameCannotPassForItsHosts() {
        JobHosts job = answering("""
    JobId=7 JobName=x NodeList=other StartTime=5
       JobState=RUNNING Reason=None
       StartTime=100 EndTime=900 Deadline=N/A
       ReqNodeList=(null) ExcNodeList=bad1
       NodeList=gpu[01-02]
    """, "").find("7", warnings::add);
        assertThat(job)
                .isEqualTo(new JobHosts(
                        List.of("gpu01", "gpu02"), "7", new TimeRange(Instant.ofEpochSecond(100), TimeRange.NO_END)));
    }

    @Test
    void anOldJobComesFromTheAccountsWithAllItsParts() {
        assertThat(answering("", "a1|100|200\nb[1-2]|150|300\nNone assigned|Unknown|Unknown\n")
                        .find("7", warnings::add))
                .isEqualTo(new JobHosts(
                        List.of("a1", "b1", "b2"),
                        "7",
                        new TimeRange(Instant.ofEpochSecond(100), Instant.ofEpochSecond(300))));
    }

    @Test
    void eachRefusalNamesItsCause() {
        assertThatThrownBy(() -> answering("", "").find("7", warnings::add))
                .hasMessageContaining("no record of job 7", "Invalid job id");
        assertThatThrownBy(() -> answering("JobId=7\n StartTime=Unknown\n NodeList=(null)", "")
                        .find("7", warnings::add))
                .hasMessageContaining("has not started");
        assertThatThrownBy(() -> new Slurm(
                                command -> Optional.of(new ProgramRun(1, "", "Unable to contact slurm controller")),
                                true)
                        .find("7", warnings::add))
                .hasMessageStartingWith("could not ask Slurm");
        assertThatThrownBy(() -> answering("", "").find("--all", warnings::add)).hasMessageContaining("not a job's id");
        assertThatThrownBy(() -> new Slurm(command -> Optional.empty(), false).find("7", warnings::add))
                .hasMessageContaining("on the PATH");
    }

    private static String shown(String state, int restarts, String nodes) {
        return "JobId=7 JobName=x\n JobState=%s Restarts=%d\n StartTime=100 EndTime=200\n NodeList=%s\n"
                .formatted(state, restarts, nodes);
    }

    @Test
    void aCompletingJobHasAllItsHostsOrSaysThatItMayNot() {
        JobHosts job = answering(shown("COMPLETING", 0, "n2"), "n[1-3]|100|200|7|FAILED")
                .find("7", warnings::add);
        assertThat(job.names()).containsExactlyInAnyOrder("n1", "n2", "n3");
        assertThat(job.doubt()).isNull();
        assertThat(answering(shown("COMPLETING", 0, "n2"), "")
                        .find("7", warnings::add)
                        .doubt())
                .contains("scontrol does not list");
        job = answering(
                        shown("COMPLETING", 0, "n2") + "   Nodes=n[1-2] CPU_IDs=0 Mem=0\n   Nodes=n3 CPU_IDs=1 Mem=0",
                        "")
                .find("7", warnings::add);
        assertThat(job.names()).containsExactly("n1", "n2", "n3");
        assertThat(job.doubt()).isNull();
    }

    @Test
    void aRequeuedJobIsItsLastRun() {
        String runs = "a1|10|20|7|NODE_FAIL\nb[1-2]|30|40|7|NODE_FAIL\nNone assigned|Unknown|Unknown|7|PENDING";
        assertThat(answering(shown("PENDING", 2, "(null)"), runs).find("7", warnings::add))
                .isEqualTo(new JobHosts(
                        List.of("b1", "b2"), "7", new TimeRange(Instant.ofEpochSecond(30), Instant.ofEpochSecond(40))));
        assertThatThrownBy(() -> answering(shown("PENDING", 1, ""), "").find("7", warnings::add))
                .hasMessageContaining("was requeued");
    }

    @Test
    void aRestartedJobIsTheRunThatFailed() {
        String first = "a[1-2]|10|20|7|NODE_FAIL\n", running = shown("RUNNING", 1, "b1");
        JobHosts failed = new JobHosts(
                List.of("a1", "a2"), "7", new TimeRange(Instant.ofEpochSecond(10), Instant.ofEpochSecond(20)));
        assertThat(answering(running, first + "b1|100|Unknown|7|RUNNING").find("7", warnings::add))
                .isEqualTo(failed);
        assertThat(answering("", first + "b1|100|200|7|COMPLETED").find("7", warnings::add))
                .isEqualTo(failed);
        assertThat(answering("", first + "b1|100|200|7|FAILED")
                        .find("7", warnings::add)
                        .names())
                .containsExactly("b1");
        assertThat(answering(running, "a1|10|20|7|PREEMPTED\nb1|100|Unknown|7|RUNNING")
                        .find("7", warnings::add)
                        .names())
                .containsExactly("b1");
        assertThat(warnings).hasSize(2).allMatch(text -> text.contains("the run that failed"));
        assertThat(answering(running, "").find("7", warnings::add).doubt()).contains("was restarted");
    }

    @Test
    void aJobKeepsTheHostThatItLostAndAnArrayItsOldTasks() {
        assertThat(answering("", "n[1-2]|10|20|7|RESIZING\nn1|20|30|7|COMPLETED")
                        .find("7", warnings::add)
                        .names())
                .containsExactly("n1", "n2");
        String task = shown("RUNNING", 0, "n3").replace("JobId=7", "JobId=9 ArrayJobId=7 ArrayTaskId=2");
        assertThat(answering(task, "n1|10|20|7_1|COMPLETED\nn3|100|Unknown|7_2|RUNNING")
                        .find("7", warnings::add)
                        .names())
                .containsExactlyInAnyOrder("n1", "n3");
        assertThat(answering(task, "").find("7", warnings::add).doubt()).contains("array");
    }

    @Test
    void aMissingSqueueIsNoProofThatNoJobRuns() {
        assertThat(new Slurm(command -> Optional.empty(), false).running()).isEmpty();
        assertThatThrownBy(new Slurm(command -> Optional.empty(), true)::running)
                .hasMessageContaining("not on the PATH");
    }
}
