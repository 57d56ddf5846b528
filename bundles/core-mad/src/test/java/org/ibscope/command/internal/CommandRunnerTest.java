package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.internal.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class CommandRunnerTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Map<String, String> properties = new HashMap<>();
    private OutputStream out = new ByteArrayOutputStream();
    private final Tool tool = new Tool();

    private static final class Tool extends DiagCommand {
        SessionOptions options;
        Address address;

        @Option(names = {"-d", "--down"})
        boolean down;

        @Option(names = {"-l", "--level"})
        String level;

        @Parameters
        List<String> operands = new ArrayList<>();

        Tool() {
            super(new Wire().engines(), "K");
        }

        @Override
        public int run(Invocation call) {
            try (MadSession session = open(call)) {
                options = session.options();
                address = operands.isEmpty() ? null : address(session, operands.get(0));
                call.out().print("done");
                return CLEAN;
            }
        }
    }

    @Test
    void anErrorEndsACommandWithOneLineAndStatus3() {
        for (Error error : List.of(new AssertionError("odd"), new StackOverflowError())) {
            err.reset();
            int status = CommandRunner.run(
                    "tool",
                    call -> {
                        throw error;
                    },
                    List.of(),
                    new Streams(InputStream.nullInputStream(), out, err, folder, false, false),
                    properties::get);
            assertThat(status).isEqualTo(3);
            assertThat(err.toString(UTF_8)).contains("internal error: " + error).hasLineCount(1);
        }
    }

    private int run(String line) {
        return CommandRunner.run(
                "tool",
                tool,
                List.of(line.split(" ")),
                new Streams(InputStream.nullInputStream(), out, err, folder, false, false),
                properties::get);
    }

    @Test
    void parsesClustersAttachedValuesPrefixesAndLateOptions() {
        assertThat(run("0,1 -dl1 --Dir --m_=0x10 -t 010 -- --down")).isZero();
        assertThat(tool.down).isTrue();
        assertThat(tool.level).isEqualTo("1");
        assertThat(tool.operands).containsExactly("0,1", "--down");
        assertThat(tool.address).isEqualTo(Address.of(Route.parse("0,1")));
        assertThat(tool.options.mKey()).isEqualTo(16);
        assertThat(tool.options.timeoutMillis()).isEqualTo(8);
    }

    @Test
    void aValueMayLookLikeAnOptionAndTheLastOfSeveralWins() {
        assertThat(run("-l a -l --ver -D -L 5 @file")).isZero();
        assertThat(tool.level).isEqualTo("--ver");
        assertThat(tool.address).isEqualTo(Address.of(new Lid(5)));
    }

    @ParameterizedTest
    @CsvSource({
        "--ver, 2, --verbose or --version",
        "-K, 2, -K",
        "-l, 2, --level",
        "-h, 2, Usage: tool",
        "-V, 0, ibscope",
        "-t 0, 255, timeout '0'",
        "0xz, 255, LID '0xz'",
        "leaf1, 255, fabric-model bundle",
        "-G 0x1, 255, sa-query",
        "-y secret, 255, M_Key is not"
    })
    void failsAsTheCToolsDoAndNamesTheCause(String line, int status, String message) {
        assertThat(run(line)).isEqualTo(status);
        assertThat(err.toString(UTF_8)).contains(message).doesNotContain("Exception", "secret");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void flagsWinOverTheConfiguration() throws IOException {
        Files.writeString(
                folder.resolve("my.conf"),
                "# defaults\r\nCA=mlx5_1\r\nPort = 2\r\ntimeout=50 # short\r\nm_key=0x7\r\nsa_key=1\r\nnd_format=%h\r\n");
        assertThat(run("-P 1 -z my.conf")).isZero();
        SessionOptions options = tool.options;
        assertThat(List.<Object>of(
                        options.device(), options.port(), options.timeoutMillis(), options.mKey(), options.smKey()))
                .containsExactly("mlx5_1", 1, 50, 7L, 1L);
    }

    @Test
    void theGlobalTimeoutWinsOverTheConfiguration() throws IOException {
        Files.writeString(folder.resolve("my.conf"), "timeout=50\n");
        properties.put("ibscope.timeout", "20");
        assertThat(run("-z my.conf")).isZero();
        assertThat(tool.options.timeoutMillis()).isEqualTo(20);
    }

    @Test
    void aBadConfigurationIsRefusedWithItsLine() throws IOException {
        Files.writeString(folder.resolve("my.conf"), "\nPort=two\n");
        assertThat(run("-z my.conf")).isEqualTo(255);
        assertThat(err.toString(UTF_8)).contains("my.conf, line 2: Port 'two'");
    }

    @ParameterizedTest
    @CsvSource({
        "Broken pipe, 141, ''",
        "No space left on device, 255, 'tool: cannot write the output: No space left on device'"
    })
    void outputThatCannotBeWrittenIsNoSuccess(String cause, int status, String message) {
        out = new FilterOutputStream(OutputStream.nullOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                throw new IOException(cause);
            }
        };
        assertThat(run("5")).isEqualTo(status);
        assertThat(err.toString(UTF_8).strip()).isEqualTo(message);
    }

    @Test
    void theLoggedCommandLineIsQuotedForAShell() {
        CommandRun run = new CommandRun(
                "tool",
                List.of("-P", "1", "anna's rack"),
                new Streams(InputStream.nullInputStream(), out, err, folder, false, false),
                CommandCaller.local(properties::get));
        assertThat(run.commandLine()).isEqualTo("tool -P 1 'anna'\\''s rack'");
    }

    @Test
    void progressShowsOnlyOnATerminalAndIsClearedBeforeOutput() throws InterruptedException {
        List<CommandRun> runs = Stream.of(false, true)
                .map(terminal -> new CommandRun(
                        "tool",
                        List.of(),
                        new Streams(InputStream.nullInputStream(), err, err, folder, false, terminal),
                        CommandCaller.local(properties::get)))
                .toList();
        while (err.size() == 0) {
            runs.get(0).progress(() -> "piped");
            runs.get(1).progress(() -> "working");
            Thread.sleep(20);
        }
        runs.get(1).out().append("result").flush();
        assertThat(err.toString(UTF_8)).isEqualTo("\r\033[Kworking\r\033[Kresult");
    }
}
