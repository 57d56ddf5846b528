package org.ibscope.porttools.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibscope.sim.internal.KeyFolder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HardenedToolsTest {
    private final Tools tools = new Tools();

    @AfterEach
    void close() {
        tools.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibstat", "ibstat -l", "ibstat --json", "ibstatus", "ibstatus --json"})
    void aDeviceThatCannotBeReadIsNamedAndTheOthersAreListed(String line) {
        tools.sim.unreadable.add("mlx5_1");
        Tools.Result result = tools.run(line);
        assertThat(result.out()).contains("sim0");
        assertThat(result.err()).contains("Cannot read mlx5_1").hasLineCount(1);
        assertThat(result.status()).isEqualTo(255);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibstat", "ibstatus"})
    void itCountsOnlyIfItWasAskedFor(String tool) {
        tools.sim.unreadable.add("mlx5_1");
        assertThat(tools.ok(tool + " sim0").err()).isEmpty();
        Tools.Result result = tools.run(tool + " mlx5_1");
        assertThat(result.err()).contains("Cannot read mlx5_1").hasLineCount(1);
        assertThat(result.status()).isEqualTo(255);
    }

    @Test
    void keysFromTheFolderServeReadsAndWritesAndAreNotShown(@TempDir Path folder) throws IOException {
        KeyFolder.harden(tools.sim, folder);
        tools.settings.put("ibscope.keys", folder.toString());
        Path config = Files.writeString(folder.resolve("ibdiag.conf"), "m_key=0x7\n");
        for (String line : new String[] {
            "ibportstate 3 1",
            "ibportstate -z " + config + " --json 4 1 mkeylease 9",
            "ibportstate -D 0,1,2 1 disable",
            "smpdump --json 3 0x15"
        }) {
            assertThat(tools.ok(line).toString()).doesNotContain("5ec2e7");
        }
        assertThat(tools.run("ibportstate -y 7 3 1").err()).contains("No answer");
    }
}
