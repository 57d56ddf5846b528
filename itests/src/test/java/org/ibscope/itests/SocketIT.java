package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Commands through the socket of one service, which has the simulated fabric. */
class SocketIT {
    @TempDir
    static Path folder;

    private static Process service;

    private enum Client {
        NATIVE,
        SANITIZED,
        JAVA
    }

    /** A value for IBSCOPE_CLIENT. */
    private static String choose(Client client) {
        if (client == Client.JAVA) {
            return "java";
        }
        Lab.require(
                "echo '#include <sys/un.h>' | cc -E - >/dev/null",
                "the native client needs: apt-get install gcc libc6-dev");
        if (client == Client.NATIVE) {
            return Outcome.HOME
                    .resolve("lib/client-"
                            + Outcome.run(Map.of(), "uname", "-m").out().strip())
                    .toString();
        }
        Path sanitized = folder.resolve("client");
        if (!Files.exists(sanitized)) {
            Lab.require(
                    "echo 'int main(void) { return 0; }' | cc -fsanitize=address,undefined -xc - && ./a.out",
                    "the compiler has no address sanitizer");
            Outcome.run(
                            Map.of(),
                            "cc",
                            "-O1",
                            "-g",
                            "-Wall",
                            "-Wextra",
                            "-Werror",
                            "-fsanitize=address,undefined",
                            "-fno-sanitize-recover",
                            "-o",
                            sanitized,
                            Outcome.ROOT.resolve("distribution/src/main/c/client.c"))
                    .expect(0);
        }
        return sanitized.toString();
    }

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        // As kill -9 leaves it.
        try (ServerSocketChannel stale = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            stale.bind(UnixDomainSocketAddress.of(socket()));
        }
        service = Outcome.process(
                        Map.of("IBSCOPE_STATE", folder.toString()),
                        Outcome.IBSCOPE,
                        "--demo",
                        "--deploy",
                        Files.createDirectory(folder.resolve("deploy")).toString(),
                        "serve",
                        "--socket",
                        socket().toString(),
                        "--listen",
                        "127.0.0.1:0",
                        "--interval",
                        "60")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        awaitStarts(1);
    }

    @AfterAll
    static void sigtermEndsItCleanly() throws InterruptedException {
        try {
            assertThat(service.isAlive()).isTrue();
            service.destroy();
            assertThat(service.waitFor(30, TimeUnit.SECONDS)).isTrue();
            assertThat(service.exitValue()).isZero();
            assertThat(socket()).doesNotExist();
            assertThat(sh("ibscope ibstat").expect(3).err()).contains("no service takes commands at " + socket());
        } finally {
            service.destroyForcibly();
        }
    }

    private static Path socket() {
        return folder.resolve("s");
    }

    private static int starts() throws IOException {
        return Files.readString(folder.resolve("log")).split("listening on", -1).length - 1;
    }

    private static void awaitStarts(int count) throws IOException, InterruptedException {
        for (int i = 0; i < 600 && service.isAlive() && starts() < count; i++) {
            Thread.sleep(100);
        }
        assertThat(starts()).as(Files.readString(folder.resolve("log"))).isEqualTo(count);
    }

    private static Outcome sh(String script) {
        return shWith("", script);
    }

    private static Outcome sh(Client client, String script) {
        String chosen = choose(client);
        // The launcher would fall back to Java without a word.
        assertThat(client == Client.JAVA || Files.isExecutable(Path.of(chosen)))
                .as(chosen)
                .isTrue();
        Outcome outcome = shWith(chosen, script);
        assertThat(folder).isDirectoryNotContaining("glob:**/sanitizer.*");
        return outcome;
    }

    /** A build that was started in the background ignores SIGINT, and would hand that down. */
    private static Outcome shWith(String client, String script) {
        return Outcome.run(
                Map.of(
                        "IBSCOPE_CLIENT",
                        client,
                        "ASAN_OPTIONS",
                        "log_path=" + folder.resolve("sanitizer"),
                        "UBSAN_OPTIONS",
                        "log_path=" + folder.resolve("sanitizer"),
                        "IBSCOPE_SOCKET",
                        socket().toString(),
                        "EXAMPLE",
                        DeployIT.EXAMPLE.toString(),
                        "TERM",
                        "xterm",
                        "NO_COLOR",
                        "",
                        "SHELL",
                        "/bin/sh",
                        "PATH",
                        Outcome.HOME.resolve("bin") + ":" + Outcome.HOME.resolve("compat") + ":"
                                + System.getenv("PATH")),
                "env",
                "--default-signal=INT",
                "bash",
                "-c",
                script);
    }

    @Test
    void theSocketIsItsOwnersAndNothingElseIsReplaced() throws IOException {
        assertThat(Files.getPosixFilePermissions(socket())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(sh("ibscope --demo serve").expect(2).err()).contains("already listening");
        Outcome file = sh("echo kept >f; ibscope --demo --socket f serve; cat f");
        assertThat(file.err() + file.out()).contains("no socket").endsWith("kept\n");
        assertThat(sh("ibscope --demo --socket " + "x".repeat(120) + " serve")
                        .expect(2)
                        .err())
                .contains("too long");
        assertThat(sh("ibscope --demo --socket s serve --interval x; echo $?; ls -A -I simulated")
                        .out())
                .isEqualTo("2\nerr\nout\n");
    }

    @ParameterizedTest
    @EnumSource
    void outputAndStatusAreThoseOfARunOfItsOwn(Client client) {
        String command = "shell -c 'smpquery nodeinfo 3; smpquery nodeinfo 999; ibhosts; topology missing' 2>&1";
        assertThat(sh(client, "ibscope " + command).expect(255))
                .isEqualTo(sh(client, "IBSCOPE_SOCKET=off ibscope --demo " + command));
        assertThat(sh(
                                client,
                                "for i in $(seq 6); do smpquery nodeinfo 3 >$i.txt & done; wait; cat *.txt | grep -c ^NumPorts")
                        .out())
                .isEqualTo("6\n");
        assertThat(sh(client, "timeout 30 ibping 50 | true; echo ${PIPESTATUS[0]}")
                        .out())
                .isEqualTo("141\n");
        assertThat(sh(client, "ibhosts >/dev/full").err()).contains("No space left");
    }

    @ParameterizedTest
    @EnumSource
    void filesAndInputAreTheClients(Client client) {
        String hosts = sh(client, "ibhosts | wc -l").out();
        assertThat(hosts).isNotEqualTo("0\n");
        assertThat(sh(client, """
                ibnetdiscover --cache saved >text
                ibhosts saved | wc -l
                cat text | ibhosts /dev/stdin | wc -l
                ibhosts <(cat text) | wc -l
                echo 'ibhosts text' | ibscope shell | wc -l
                """).out()).isEqualTo(hosts.repeat(4));
        assertThat(sh(client, "umask 073; ibscope --demo ibnetdiscover --cache saved >text; stat -c %a saved")
                        .out())
                .isEqualTo("604\n");
        assertThat(sh(client, "ibscope topology no/such").expect(2).err())
                .contains("cannot read no/such: no such file");
        assertThat(sh(client, "ln -s /dev/stdin link; ibnetdiscover | ibhosts link | wc -l")
                        .out())
                .isEqualTo(hosts);
        // No name is rewritten, and one that merely looks like the working folder stays.
        assertThat(sh(client, "ibscope check --only link-width --accept ./sub/../x")
                        .expect(2)
                        .err())
                .isEqualTo("check: cannot read ./sub/../x: no such file or folder\n");
        assertThat(sh(client, """
                mkdir d; ibnetdiscover >d/plan; echo link-width >accept
                ibscope check --only cabling,link-width --plan <(cat d/plan) --accept accept --html d/page >&2; echo $?
                ibscope shell -c 'cd d; echo one >f; echo two >>f; cat f; echo p*'""").out()).isEqualTo("0\none\ntwo\n[\"page\" \"plan\"]\n");
    }

    @Test
    void theShellsOwnCommandsUseTheClientsFolder() {
        Outcome outcome = sh("""
                mkdir d; echo one >d/f; jar=$(basename $EXAMPLE); cp $EXAMPLE d
                ibscope shell -c 'felix:cd d; cat -n f; ls; felix:ls -l f; tail -f f'
                id=$(ibscope shell -c "cd d; install $jar" | tr -dc 0-9)
                ibscope shell -c "update $id file:d/$jar; lb -l; uninstall $id" | grep -c /d/$jar""");
        assertThat(outcome.out()).matches("(?s) +1  one\nf\\s+\\S+jar\\s+.* 4 .* f\n.*1\n");
        assertThat(outcome.err()).hasLineCount(1).contains("--socket off");
    }

    @ParameterizedTest
    @EnumSource
    void aFileIsWrittenWholeOrNotAtAllWhereOnlyTheClientSeesIt(Client client) {
        Lab.require("unshare -rm mount -t tmpfs none /tmp", "this user may not make a mount namespace");
        Outcome outcome = sh(client, """
                mkdir own; unshare -rm bash -c 'mount -t tmpfs -o size=128k none own; cd own
                echo old >saved; chmod 640 saved
                ibscope snapshot saved; echo $? $(ls -A; cat saved)
                ibnetdiscover --cache saved >/dev/null; echo $? $(ls -A; stat -c %a saved); ibswitches saved | wc -l'""");
        assertThat(outcome.out().lines()).as(outcome.err()).containsExactly("2 saved old", "0 saved 640", "10");
        assertThat(outcome.err()).isEqualTo("snapshot: cannot write saved: no space left on device\n");
    }

    @ParameterizedTest
    @EnumSource
    void aSignalEndsTheWaitForAPipe(Client client) {
        Outcome outcome = sh(client, "mkfifo p; set -m; ibscope topology p & exec 3>p; kill -INT $!; wait $!; echo $?");
        assertThat(outcome.out()).isEqualTo("130\n");
        assertThat(outcome.err()).doesNotContain("in time");
    }

    @ParameterizedTest
    @EnumSource
    void anotherSetupIsNeverIgnored(Client client) {
        assertThat(sh(client, """
                printf 'Switch 4 "lonely"\\n[1] "host"[1]\\n\\nHca 1 "host"\\n[1] "lonely"[1]\\n' >net
                ibscope --sim net ibswitches""").expect(0).out()).contains("lonely").hasLineCount(1);
        assertThat(sh(client, "ibscope --profile readonly perfquery -R 3 1")
                        .expect(2)
                        .err())
                .contains("has another profile");
        assertThat(sh(client, "ibscope --demo --profile readonly bundles stop pma")
                        .expect(2)
                        .err())
                .contains("nothing was changed");
    }

    @ParameterizedTest
    @EnumSource
    void theTerminalIsTheClients(Client client) {
        assertThat(sh(client, "script -qec 'ibscope check --only link-width' /dev/null")
                        .out())
                .contains("\033[1;33m");
        assertThat(sh(client, "NO_COLOR=1 script -qec 'ibscope check --only link-width' /dev/null")
                        .out())
                .contains("link-width")
                .doesNotContain("\033[1;33m");
        String typing =
                "(for i in $(seq 200); do grep -qs '%s' seen && break; sleep 0.1; done; echo %s) | timeout 60 script -qefc '%s' seen";
        assertThat(sh(client, typing.formatted("M_Key: ", "0x0", "smpquery -y - nodeinfo 3"))
                        .expect(0)
                        .out())
                .contains("NumPorts");
        assertThat(sh(client, typing.formatted("Go ahead", "n", "ibportstate -D 0 1 disable"))
                        .out())
                .contains("Go ahead? [y/N] n");
        assertThat(sh(client, "smpquery -D portinfo 0 1").out()).containsPattern("PhysLinkState:\\.+LinkUp");
    }

    @ParameterizedTest
    @EnumSource
    void aSignalReachesTheCommand(Client client) {
        // Without job control, a job in the background ignores SIGINT.
        String signal =
                "set -m; %s >seen & for i in $(seq 200); do [ -s seen ] && break; sleep 0.1; done; kill -%s $!; wait $!; echo status $?; cat seen";
        assertThat(sh(client, signal.formatted("ibping 50", "INT")).out())
                .startsWith("status 0")
                .contains("ibping statistics");
        assertThat(sh(client, signal.formatted("IBSCOPE_SOCKET=off ibscope --demo ibping 50", "INT"))
                        .out())
                .startsWith("status 0")
                .contains("ibping statistics");
        assertThat(sh(client, signal.formatted("ibscope counters --watch --interval 0.1", "INT"))
                        .out())
                .startsWith("status 130");
        assertThat(sh(client, signal.formatted("ibscope counters --watch --interval 0.1", "TERM"))
                        .out())
                .startsWith("status 143");
    }

    @ParameterizedTest
    @EnumSource
    void aKilledClientsCommandEnds(Client client) {
        String count = "grep -s ibscope-command /proc/" + service.pid() + "/task/*/comm | wc -l";
        // A flood prints nothing, so only the interrupt can end it.
        assertThat(sh(client, """
                await() { for i in $(seq 200); do [ $(%1$s) = $1 ] && break; sleep 0.1; done; %1$s; }
                ibping -f 50 & await 1; kill -9 $!; await 0""".formatted(count)).out()).isEqualTo("1\n0\n");
    }

    @Test
    void aVendorsBundleComesAndGoes() throws IOException {
        Path needy = folder.resolve("needy.jar");
        try (JarFile example = new JarFile(DeployIT.EXAMPLE.toFile())) {
            Manifest manifest = example.getManifest();
            manifest.getMainAttributes().putValue("Import-Package", "com.nowhere");
            new JarOutputStream(Files.newOutputStream(needy), manifest).close();
        }
        Outcome outcome = sh("""
                cp "$EXAMPLE" v.jar; head -c 2000 v.jar >cut.jar
                for change in 'install v.jar' 'update cut.jar' 'update v.jar' 'update %s' 'stop vendor-example' 'start vendor-example' 'uninstall vendor-example'; do
                  ibscope bundles $change >&2; changed=$?; ibscope uptime 3 >&2; echo $changed $?
                done""".formatted(needy));
        assertThat(outcome.out().lines())
                .as(outcome.err())
                .containsExactly("0 0", "2 0", "0 0", "1 0", "0 2", "0 0", "0 2");
    }

    @Test
    void serveRunsAgainOnceWhatItNeedsIsBack() throws IOException, InterruptedException {
        for (String change : List.of(
                "update monitor", "update core-mad", "stop core-mad && ! ibhosts && ibscope bundles start core-mad")) {
            int before = starts();
            sh("ibscope bundles " + change + " && smpquery nodeinfo 3").expect(0);
            awaitStarts(before + 1);
        }
        assertThat(Files.readString(folder.resolve("log")))
                .contains("serve is waiting", "serve is back")
                .doesNotContain("\tat ");
        sh("ibscope bundles").expect(0);
    }
}
