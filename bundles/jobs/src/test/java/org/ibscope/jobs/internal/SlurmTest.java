package org.ibscope.jobs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibscope.discovery.JobHosts;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;

class SlurmTest {
    private static Slurm answering(String scontrol, String sacct) {
        return new Slurm(command -> Optional.of(command.get(0).equals("scontrol") ? scontrol : sacct)
                .map(text -> new Slurm.Answer(text.isEmpty() ? 1 : 0, text, "Invalid job id specified")));
    }

    @Test
    void aJobsNameCannotPassForItsHosts() {
        JobHosts job = answering("""
    JobId=7 JobName=x NodeList=other StartTime=5
       JobState=RUNNING Reason=None
       StartTime=100 EndTime=900 Deadline=N/A
       ReqNodeList=(null) ExcNodeList=bad1
       NodeList=gpu[01-02]
    """, "").find("7");
        assertThat(job)
                .isEqualTo(new JobHosts(
                        List.of("gpu01", "gpu02"), "7", new TimeRange(Instant.ofEpochSecond(100), TimeRange.NO_END)));
    }

    @Test
    void anOldJobComesFromTheAccountsWithAllItsParts() {
        assertThat(answering("", "a1|100|200\nb[1-2]|150|300\nNone assigned|Unknown|Unknown\n")
                        .find("7"))
                .isEqualTo(new JobHosts(
                        List.of("a1", "b1", "b2"),
                        "7",
                        new TimeRange(Instant.ofEpochSecond(100), Instant.ofEpochSecond(300))));
    }

    @Test
    void eachRefusalNamesItsCause() {
        assertThatThrownBy(() -> answering("", "").find("7"))
                .hasMessageContaining("no record of job 7", "Invalid job id");
        assertThatThrownBy(() -> answering("JobId=7\n StartTime=Unknown\n NodeList=(null)", "")
                        .find("7"))
                .hasMessageContaining("has not started");
        assertThatThrownBy(() -> new Slurm(
                                command -> Optional.of(new Slurm.Answer(1, "", "Unable to contact slurm controller")))
                        .find("7"))
                .hasMessageStartingWith("could not ask Slurm");
        assertThatThrownBy(() -> answering("", "").find("--all")).hasMessageContaining("not a job's id");
        assertThatThrownBy(() -> new Slurm(command -> Optional.empty()).find("7"))
                .hasMessageContaining("on the PATH");
    }
}
