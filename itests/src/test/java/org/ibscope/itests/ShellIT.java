package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.itests.Outcome.ibscope;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellIT {
    @Test
    void theManualsScriptPrintsWhatTheManualShows(@TempDir Path folder) throws IOException {
        String page = Files.readString(Outcome.ROOT.resolve("docs/commands/shell.md"));
        Path script = Files.writeString(folder.resolve("triage.gogo"), block(page, "```gogo\n"));
        Outcome outcome = ibscope("--demo", "shell", script).expect(1);
        assertThat(outcome.out()).isEqualTo(block(page, "shell triage.gogo\n"));
        assertThat(outcome.err()).isEmpty();
    }

    private static String block(String page, String start) {
        assertThat(page).containsOnlyOnce(start);
        int from = page.indexOf(start) + start.length();
        return page.substring(from, page.indexOf("```", from));
    }

    @Test
    void anAgentLeavesAndReturnsWithItsBundleAndItsFaultsStay() {
        Outcome outcome = ibscope("--demo", "shell", "-c", """
                id = ((lb -s | grep vendor-mellanox | grep -o '^ *[0-9]+') trim)
                sim firmware leaf06 7.5.0
                stop $id
                sim --help | grep -c 'firmware NODE'
                start $id
                sim --help | grep -c 'firmware NODE'
                vendstat -N 10 | grep fw_version
                """);
        assertThat(outcome.expect(0).out().lines().filter(line -> !line.isBlank()))
                .containsExactly("0", "1", "fw_version:  07.05.00");
    }
}
