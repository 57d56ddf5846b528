package org.ibscope.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibscope.util.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How values get into the words of a script. */
class WordsTest {
    @TempDir
    Path folder;

    private TestShell shell;

    @BeforeEach
    void create() throws IOException {
        Files.writeString(folder.resolve("f.txt"), "");
        shell = new TestShell(folder).text("take", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*",
                "[z-a]",
                "{a,b}",
                "{1..3}",
                "a\"b",
                "\"*\"",
                "it's",
                "a\\tb\\",
                "$(exit 7)",
                "${x}",
                "%(1)",
                "50%",
                "~",
                "-x",
                "a;b|c>d",
                "(a)",
                "two\nlines",
                "007",
                "",
                "{\"a\": [\"b\\\"c\"]}",
                "\uffff"
            })
    void aValueStaysText(String value) {
        shell.text("show", value)
                .json("node", 0, Json.report().put("name", value).line());
        String start = "v = (show); r = (report node); f = { take \"$1\" a${it} }; ";
        String words = "$v ${v} \"$v\" \"${v}\" $(show) \"$(show)\" ${r[name]} ${none:-$v}";

        assertThat(shell.output(start + "take " + words + "; take a$v \"a$v\" a${r[name]}; f $v"))
                .isEmpty();
        List<List<String>> taken = shell.calls.subList(shell.calls.size() - 3, shell.calls.size());
        assertThat(taken.get(0)).hasSize(8).containsOnly(value);
        assertThat(taken.get(1)).hasSize(3).containsOnly("a" + value);
        assertThat(taken.get(2)).containsExactly(value, "a" + value);

        assertThat(shell.output(start + "echo $v; echo \"$v\"; echo (show); line = \"<\\t$v>\"; echo $line"))
                .isEqualTo((value + "\n").repeat(3) + "<\t" + value + ">\n");
        assertThat(shell.output(start + "head <<< $v; head <<< \"$v\"")).isEqualTo(value + value);
    }

    @Test
    void aValueInAFileNameIsNoPattern() {
        shell.text("show", "*").json("fail", 1, "");
        shell.run("v = (show); echo 1 > ${v}.txt; fail || echo 2 >> \"${v}.txt\"; take || echo 3 >> ${v}.txt");
        shell.run("v = (show); fail && echo 4 >> ${v}.txt; each [$v] { echo 5 | cat >> ${it}.txt }");
        assertThat(folder.resolve("*.txt")).hasContent("1\n2\n5\n");
        assertThat(folder.resolve("f.txt")).isEmptyFile();
    }

    /** What release 1.0.0 prints. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            echo 007 1.50 true => 007 1.50 true
            x = 5; echo "v $x" ${x} a${x}b '$x' "\\$x" "'$x'" => v 5 5 a5b $x $x '$x'
            l = [a b]; echo $l "$l" "p $l" "${l}" ${l[0]} ${l[@]} ${#l} => ["a" "b"] a b p [a, b] a b a a b 2
            l = [a]; echo $l ${l} "$l" => ["a"] a a
            echo ${none} "$none" a$none => null  a
            echo ${u:-def} "${u:-d e}" ${w:=set} $w => def d e set set
            s = 'a,b'; echo ${(s:,:)s} ${(U)s} ${s#a} ${s/b/X} ${(qq)s} => ["a" "b"] A,B ,b a,X 'a,b'
            f = { echo "$1-$2" $args "$args" ${it} "all $args" }; f p q => p-q p q ["p" "q"] p all p q
            each [1] { echo "n$it" %(3 + 4) "e%(1 + 1)" } => n1 7 e2
            t = 'x\\ty'; echo 'a\\tb' $t "$t" => a\tb x\ty x\ty
            d = .; p = f; echo $d/f.tx? ${p}.t* ${p}{1,2} => ./f.txt f.txt ["f1" "f2"]
            x = k; m = [a="$x" "b$x"=${x}]; echo $m ["$x" ${x}y] => ["a"="k" "bk"="k"] ["k" "ky"]
            echo a\\ b \\"q\\" "a\\"b" a\\;b => a b "q" a"b a;b
            f = { echo "a $it" }; $f => echo "a $it"
            """)
    void releasedScriptsPrintTheSame(String script, String expected) {
        assertThat(shell.output(script)).isEqualTo(expected + "\n");
    }

    @Test
    void aTraceShowsTheScriptAsWritten() {
        assertThat(shell.run("set -x; echo \"a $x\"").err()).isEqualTo("+echo \"a $x\"\n");
    }

    @Test
    void anAssignmentAfterACommentPrintsNothing() {
        assertThat(shell.output("# a comment\nx = 5")).isEmpty();
    }
}
