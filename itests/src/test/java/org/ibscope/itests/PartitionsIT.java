package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The partitions that real OpenSM sets. */
class PartitionsIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");

    @TempDir
    Path folder;

    private Path snapshot(String partitions) {
        Path file = folder.resolve(partitions + ".json");
        try (Lab lab = new Lab(
                CASES.resolve("one-older-host.topo"), "--opensm=-P " + CASES.resolve(partitions + ".partitions"))) {
            lab.ibscope("snapshot", file).expect(0);
        }
        return file;
    }

    @Test
    void theHostThatIsLeftOutIsNamedByEachCommand() {
        Path good = snapshot("good"), leftOut = snapshot("left-out");
        InProcess.ibscope("check", "--only", "partitions", "--nodes", "n[1-8]", "--from", good)
                .expect(0);
        assertThat(InProcess.ibscope("check", "--only", "partitions", "--json", "--from", leftOut)
                        .expect(1)
                        .findings())
                .containsExactly("partitions n7:1");
        assertThat(InProcess.ibscope("explain", "--nodes", "n[5-7]", "--from", leftOut)
                        .out())
                .contains("1. n7 cannot talk to n[5-6]: not in their partition 0x0001");
        assertThat(Outcome.ibscope("partitions", "--json", "--from", leftOut)
                        .expect(0)
                        .json()
                        .findValuesAsText("hosts"))
                .containsExactly("n1", "n[2-8]", "n[1-6,8]", "");
        assertThat(InProcess.ibscope("diff", "--json", good, leftOut)
                        .expect(1)
                        .json()
                        .findValuesAsText("message"))
                .contains("n7 can no longer reach n[2-6,8]");
    }
}
