package org.ibscope.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibscope.shell.internal.TestShell.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a script ends. */
class ScriptTest {
    @TempDir
    Path folder;

    @Test
    void theStatusIsTheHighestOfAnyCommandUnlessExitGivesOne() {
        TestShell shell = new TestShell(folder).json("bad", 3, "").json("poor", 1, "");
        assertThat(shell.run("bad; poor; echo on")).isEqualTo(new Result(3, "on\n", ""));
        assertThat(shell.run("bad; each [7] { exit \"$it\" }; echo never")).isEqualTo(new Result(7, "", ""));
        assertThat(shell.run("echo a | grep b").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo }", "echo \"open", "echo \"${x[}\"", "echo ${list[3]}", "nosuch"})
    void anErrorNamesItsLine(String line) throws IOException {
        Files.writeString(folder.resolve("script"), "list = [a]\n# a comment\n" + line + "\n");
        Result result = new TestShell(folder).runWith("script");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).startsWith("shell: script, line 3: ").hasLineCount(1);
    }
}
