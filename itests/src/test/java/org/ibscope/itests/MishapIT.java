package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Full disks, closed pipes, signals and what a killed process leaves. */
class MishapIT {
    @TempDir
    Path folder;

    private Outcome bash(String script) {
        return Outcome.run(
                Map.of("TMPDIR", folder.toString()), "bash", "-c", "set -o pipefail; " + script, Outcome.IBSCOPE);
    }

    @ParameterizedTest
    @CsvSource({
        "--version >/dev/full, No space left",
        "package /dev/full, no space left",
        "--demo shell -c 'echo a > /dev/full; ibswitches' >/dev/full, cannot write all the output of 'echo a(?s:.*)No space left"
    })
    void outputThatIsLostIsAFailure(String arguments, String message) {
        assertThat(bash("\"$0\" " + arguments).expect(2).err()).containsPattern(message);
    }

    @Test
    void aClosedPipeEndsAScriptQuietly() {
        Outcome outcome =
                bash("timeout 60 \"$0\" --demo shell -c 'ibping 20 | head -n 1; while { 1 } { ibswitches | grep leaf }' | head -n 2")
                        .expect(141);
        assertThat(outcome.out()).hasLineCount(2);
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void aSignalEndsAReadAndOnlyTheCachesOfLiveProcessesStay() throws IOException {
        // No process has so high an id. The second stands for one in another container.
        Files.createDirectories(folder.resolve("ibscope-99999998-abcdef012/bundle1"));
        Path locked = Files.createDirectory(folder.resolve("ibscope-99999999-abcdef012"));
        Path live = Files.createDirectory(
                folder.resolve("ibscope-" + ProcessHandle.current().pid() + "-abcdef012"));
        try (FileOutputStream lock = new FileOutputStream(locked.resolve("lock").toFile())) {
            assertThat(lock.getChannel().tryLock()).isNotNull();
            // Opening the pipe returns once the command has opened it too.
            assertThat(bash("mkfifo pipe; \"$0\" topology pipe & exec 3>pipe; kill $!; wait $!")
                            .expect(143)
                            .err())
                    .isEmpty();
        }
        assertThat(folder.toFile().listFiles()).containsExactlyInAnyOrder(locked.toFile(), live.toFile());
    }
}
