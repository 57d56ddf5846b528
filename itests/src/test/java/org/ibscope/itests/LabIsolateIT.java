package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What isolate sends in the lab, and when it sends nothing. */
class LabIsolateIT {
    @TempDir
    Path folder;

    private FakeSlurm slurm;

    @BeforeEach
    void noJobRuns() throws IOException {
        slurm = new FakeSlurm(folder);
    }

    private static List<String> sets(Path trace) throws IOException {
        return Files.readAllLines(trace).stream()
                .map(text -> text.split(" ", -1))
                .filter(words -> words[1].equals("send") && words[4].equals("02"))
                .map(words -> words[7])
                .toList();
    }

    @Test
    void isolateSendsOneSetAroundTheCableAndNoneWhenItRefuses() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 8))) {
            Path trace = folder.resolve("trace");
            Map<String, String> traced = new HashMap<>(slurm.environment());
            traced.put("IBLAB_TRACE", trace.toString());
            lab.ibscopeWith(traced, "isolate", "leaf0001", 5, "--dry-run").expect(0);
            assertThat(lab.ibscopeWith(traced, "isolate", "node00015", 1, "--reason", "own", "--yes")
                            .expect(1)
                            .err())
                    .contains("could no longer reach the port");
            assertThat(sets(trace)).isEmpty();

            lab.ibscopeWith(traced, "isolate", "leaf0001", 5, "--reason", "test", "--yes")
                    .expect(0);
            assertThat(sets(trace)).hasSize(1);
            // The shortest route would leave this host's leaf by its port 5, to spine00-00 and over the cable.
            assertThat(folder.resolve("writes.log")).content().contains("\"address\":\"0,1,6,", "\"outcome\":\"done\"");
        }
    }

    @Test
    void aJobsAdapterNeedsForceAndSoDoesASilentSlurm() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 8))) {
            Map<String, String> own = slurm.environment();
            Object[] isolate = {"isolate", "node00003", 1, "--reason", "test", "--yes"};
            slurm.squeue("echo '4711|node[00002-00003]'");
            assertThat(lab.ibscopeWith(own, isolate).expect(1).err()).contains("job 4711");
            slurm.squeue("echo 'Unable to contact slurm controller' >&2; exit 1");
            assertThat(lab.ibscopeWith(own, isolate).expect(3).err()).contains("Unable to contact");
            assertThat(folder.resolve("writes.log")).doesNotExist();
            slurm.squeue("echo 'squeue: fatal: Could not establish a configuration source' >&2; exit 1");
            lab.ibscopeWith(own, isolate).expect(0);
        }
    }
}
