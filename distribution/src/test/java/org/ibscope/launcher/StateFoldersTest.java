package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFoldersTest {
    @TempDir
    Path folder;

    private StateFolders folders(boolean simulated, Map<String, String> more) {
        Map<String, String> variables = new HashMap<>(more);
        variables.putAll(Map.of("XDG_STATE_HOME", folder.toString(), "IBSCOPE_SYSTEM_STATE", path("system")));
        return new StateFolders(variables, simulated);
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private void touch(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.createFile(folder.resolve(name));
    }

    @Test
    void simulatedRunsKeepTheirStateApart() {
        assertThat(StateFolders.properties("/s", true))
                .isEqualTo(Map.of("ibscope.state", "/s/simulated", "ibscope.state.root", "/s"));
        assertThat(StateFolders.properties("/s", false))
                .isEqualTo(Map.of("ibscope.state", "/s", "ibscope.state.root", "/s"));
    }

    @Test
    void theSystemsFolderIsUsedOnceAServiceHasKeptItsStateThere() throws IOException {
        touch("system/node-check.json");
        assertThat(folders(false, Map.of()).whileNoServiceRuns("isolate")).isEqualTo(path("ibscope"));
        touch("system/lock");
        assertThat(folders(false, Map.of()).whileNoServiceRuns("isolate")).isEqualTo(path("system"));
        assertThat(folders(true, Map.of()).whileNoServiceRuns("isolate")).isEqualTo(path("ibscope"));
    }

    @Test
    void theUsersOwnServiceComesBeforeTheSystems() throws IOException {
        touch("system/socket");
        touch("ibscope/socket");
        assertThat(folders(false, Map.of()).withSocket()).containsExactly(path("ibscope"), path("system"));
        assertThat(folders(true, Map.of()).withSocket()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibscope/isolations.json", "ibscope/subnets/0x1/isolations.json"})
    void isolationsInTheUsersOwnFolderAreToldOfWhileAnotherIsUsed(String name) throws IOException {
        touch(name);
        StateFolders folders = folders(false, Map.of());
        Files.writeString(folder.resolve(name), "{\"isolations\":[]}");
        assertThat(folders.hiddenFrom("check", path("system"), folder)).isEmpty();
        Files.writeString(folder.resolve(name), "{\"isolations\":[{\"disabled\":{}}]}");
        assertThat(folders.hiddenFrom("check", path("system"), folder).orElseThrow())
                .contains("IBSCOPE_STATE=" + path("ibscope"));
        assertThat(folders.hiddenFrom("check", path("ibscope/."), folder)).isEmpty();
        assertThat(folders.hiddenFrom("ibstat", path("system"), folder)).isEmpty();
        assertThat(folders(true, Map.of()).hiddenFrom("check", path("system"), folder))
                .isEmpty();
    }

    @Test
    void withANamedFolderNothingElseIsLookedAt() throws IOException {
        touch("system/socket");
        touch("system/lock");
        touch("ibscope/socket");
        StateFolders named = folders(false, Map.of("IBSCOPE_STATE", path("named")));
        assertThat(named.withSocket()).isEmpty();
        assertThat(named.whileNoServiceRuns("events")).isEqualTo(path("named"));
    }
}
