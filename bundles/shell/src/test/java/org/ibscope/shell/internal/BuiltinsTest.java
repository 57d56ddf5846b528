package org.ibscope.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibscope.shell.internal.TestShell.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltinsTest {
    private static final String LINES = "b 10\na 9\nc x\na 9\nB 100";

    private TestShell shell;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a b"), "one\n");
        shell = new TestShell(folder).text("lines", LINES);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            lines | head -2 => b 10/a 9
            lines | head -n 1 => b 10
            lines | tail -2 => a 9/B 100
            lines | tail -n 1 => B 100
            lines | tail -n +4 => a 9/B 100
            lines | tail -c 3 => 100
            lines | wc -l => 5
            lines | grep -c a => 2
            lines | grep -vc a => 3
            lines | grep -q a && echo found => found
            lines | grep -v z | wc -l => 5
            lines | grep z || echo none => none
            lines | grep 'x|B' => c x/B 100
            lines | grep -in b => 1:b 10/5:B 100
            lines | grep -w 10 => b 10
            lines | grep -oE '1[0-9]+' => 10/100
            lines | grep -cF . => 0
            lines | grep -n -C1 10 => 1:b 10/2-a 9/--/4-a 9/5:B 100
            lines | sort => B 100/a 9/a 9/b 10/c x
            lines | sort -fu => a 9/b 10/B 100/c x
            lines | sort -k2n => c x/a 9/a 9/b 10/B 100
            lines | sort -rn -k 2 => B 100/b 10/a 9/a 9/c x
            lines | sort -t ' ' -k2.2,2.2 -k1,1r => c x/a 9/a 9/b 10/B 100
            echo '18446744073709551615\\n18446744073709551614' | sort -n | head -1 => 18446744073709551614
            cat 'a b'; sort 'a b'; tail -1 'a b'; grep o 'a b' => one/one/one/one
            ls; ls -1 a*; ls -la | grep -c ' 4 .* a b' => a b/a b/1
            lines | cat -n | tail -1 => 5  B 100
            echo -n a; echo -- -n; echo --- b => a-n/--- b
            sleep 0.001; echo awake => awake
            """)
    void theUsualFormsWork(String script, String expected) {
        assertThat(shell.output(script).strip().replace('\n', '/')).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "head none",
                "tail none",
                "tail -n 1 none 'a b'",
                "cat none",
                "ls none",
                "wc none",
                "sort none",
                "grep a none",
                "grep",
                "grep '['",
                "grep -A x a",
                "sort -k x",
                "head -n -1",
                "tail -n x",
                "sleep x",
                "sort ."
            })
    void badInputGetsOneLineAndTheScriptGoesOn(String command) {
        Result result = shell.run(command + "; echo on");
        assertThat(result.out()).isEqualTo("on\n");
        assertThat(result.err())
                .hasLineCount(1)
                .startsWith(command.split(" ", -1)[0] + ": ")
                .doesNotContain("Exception");
    }
}
