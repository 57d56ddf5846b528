package org.ibscope.jobs.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.TestJobs;
import org.ibscope.jobs.internal.pairs.PairFile;
import org.ibscope.mad.pm.Counter;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.subnet.recording.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairEvidenceTest {
    @TempDir
    Path folder;

    @Test
    void countersSingleOutOneOfTheUplinksThatThePairsLeave() throws IOException {
        Wiring tree = Wiring.tree(2, 8);
        MadeUpPast past = new MadeUpPast(tree);
        JobPaths job = TestJobs.of("node[0-7]", past.fabric());
        PairEvidence pairs = new PairEvidence(PairFile.read(Files.writeString(
                folder.resolve("f"), "node0,node1,195\nnode4,node5,195\nnode0,node4,150\nnode1,node5,150\n")));
        Clue open = pairs.judge(job, past).clues().get(0);
        assertThat(open.message()).contains("cannot tell apart");
        assertThat(open.advice()).contains("Counters read during the test");
        past.errors.add(new Recording.Errors(tree.id("leaf1", 12), Counter.SYMBOL_ERRORS, 40, past.range()));
        assertThat(pairs.judge(job, past).clues().get(0).ports())
                .containsExactlyInAnyOrder(tree.id("leaf1", 12), tree.id("spine1", 2));
    }
}
