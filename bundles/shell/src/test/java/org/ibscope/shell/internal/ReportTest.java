package org.ibscope.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.shell.internal.TestShell.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final String CHECK = """
            {"complete": false, "lid": null, "rate": 2.5, "notes": ["one"], "unread": [],
             "findings": [{"severity": "error", "ports": [{"port": 7}, {"port": 8}]}]}
            """;

    private TestShell shell;

    @BeforeEach
    void create(@TempDir Path folder) {
        shell = new TestShell(folder)
                .json("check", 1, CHECK)
                .json("dead", 3, "")
                .text("plain", "a\nb\n");
    }

    @Test
    void aCommandWithFindingsGivesItsReportAndItsStatus() {
        assertThat(shell.run("r = (report ib:check -x 007); echo ${r[findings][0][ports][1][port]} $reportStatus"))
                .isEqualTo(new Result(1, "8 1\n", ""));
        assertThat(shell.calls).containsExactly(List.of("--json", "-x", "007"));
    }

    @Test
    void aLoopTakesAListOfNoneOneOrSeveral() {
        assertThat(shell.output("""
                r = (report check)
                each ${r[unread]} { echo never }
                notes = ${r[notes]}
                each ${notes} { echo $it }
                each ${r[findings]} { each ${it[ports]} { echo "port ${it[port]}" } }
                """)).isEqualTo("one\nport 7\nport 8\n");
    }

    @Test
    void valuesKeepTheirTypes() {
        assertThat(shell.output("""
                r = (report check)
                if { ${r[complete]} } { echo complete } { echo partial }
                if { ${r[lid]} } { echo lid }
                rate = ${r[rate]}
                echo %(rate * 2) (${r[findings][0][ports][0][port]} equals 7) (${r[findings][0][severity]} equals error)
                """)).isEqualTo("partial\n5 true true\n");
    }

    @Test
    void aCommandItselfStillGivesText() {
        assertThat(shell.output("r = (check --json); echo \"$r\"")).isEqualTo(CHECK);
    }

    @Test
    void aCommandWithoutJsonGivesItsLines() {
        assertThat(shell.output("r = (report plain); echo ${r[lines][1]}")).isEqualTo("b\n");
        assertThat(shell.calls).containsExactly(List.of());
    }

    @Test
    void jsonIsReadFromAFileOrAPipe() {
        assertThat(shell.output(
                        "check > saved; r = (report < saved); s = (check | report); echo ${r[rate]} ${s[rate]}"))
                .isEqualTo("2.5 2.5\n");
        assertThat(shell.output("plain | report"))
                .isEqualTo("shell: the input of report is not JSON, or is cut short\n");
        assertThat(shell.output("check | head -1 | report")).contains("cut short");
    }

    @Test
    void noReportStopsTheScriptUnlessItIsCaught() {
        assertThat(shell.run("r = (report dead); echo never"))
                .isEqualTo(new Result(3, "", "shell: dead gave no report, and exited with status 3\n"));
        assertThat(shell.run("try { r = (report dead) } catch { echo $reportStatus }; echo on"))
                .isEqualTo(new Result(3, "3\non\n", ""));
    }

    @Test
    void theCommandOfTheSameNameGetsOnlyWhatBeginsWithAnOption() {
        shell.text("report", "a month\n");
        assertThat(shell.output("r = (report check); echo ${r[rate]}; report --since 30d; ib:report last"))
                .isEqualTo("2.5\na month\na month\n");
        assertThat(shell.calls).containsExactly(List.of("--json"), List.of("--since", "30d"), List.of("last"));
    }

    @Test
    void aMissingCommandIsNamed() {
        assertThat(shell.output("report nosuch")).contains("not found: nosuch");
        assertThat(shell.output("report")).contains("report needs a command");
    }
}
