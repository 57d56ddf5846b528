package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** ibsim with a real OpenSM, driven through itests/lab/iblab. */
final class Lab implements AutoCloseable {
    static final Path FILES = Outcome.ROOT.resolve("itests/lab");
    static final Map<String, String> ENVIRONMENT = Map.of(
            "IBLAB",
            Outcome.ROOT
                    .resolve("itests/target/lab" + ProcessHandle.current().pid())
                    .toString(),
            "IBLAB_SHIMS",
            Outcome.ROOT.resolve("itests/target/shims").toString(),
            "PATH",
            System.getenv("PATH") + ":/usr/sbin");

    /** The interpreter itself, once the lab is known to run. A wrapper on the PATH, such as pyenv's, is slow to start. */
    private static String python;

    Lab(Path topology, String... options) {
        iblab(Map.of(), Stream.concat(Stream.of("up", topology), Arrays.stream(options)))
                .expect(0);
    }

    /** Skips the test, or with -Dlab=required fails it, unless the lab can run here. */
    static void require() {
        if (python == null) {
            python = require(
                            "for tool in gcc ibsim opensm ibnetdiscover; do command -v $tool >&2 || exit; done; ls /usr/lib/*/umad2sim >&2 && python3 -c 'import sys; print(sys.executable)'",
                            "the lab needs: apt-get install ibsim-utils libumad2sim0 opensm infiniband-diags gcc libc6-dev python3")
                    .strip();
        }
    }

    /** Skips or fails the test in the same way unless a shell command succeeds. Returns its output. */
    static String require(String probe, String message) {
        // .ci/run installs programs beside the build, and holds this lock until they are all there.
        String afterInstalls = "[ -z \"$IBLAB_INSTALL_LOCK\" ] || flock -s \"$IBLAB_INSTALL_LOCK\" true; ";
        Outcome found = Outcome.run(ENVIRONMENT, "sh", "-c", afterInstalls + probe);
        if (found.status() != 0) {
            assertThat(System.getProperty("lab")).as(message).isNotEqualTo("required");
            skip(message);
        }
        return found.out();
    }

    /** A real site's fabric. These are not ours to ship, so a test that needs one is skipped where all are absent. */
    static Path realFabric(String name) {
        Path file = Path.of(System.getProperty("fabrics"), name).normalize();
        if (!Files.exists(file)) {
            assertThat("required".equals(System.getProperty("lab"))
                            && Files.isDirectory(Path.of(System.getProperty("fabrics"))
                                    .normalize()
                                    .getParent()))
                    .as("the folder of shared files lacks " + file)
                    .isFalse();
            skip("there is no " + file);
        }
        return file;
    }

    private static void skip(String reason) {
        System.err.println("Skipping a test: " + reason);
        assumeTrue(false, reason);
    }

    /** Writes a fat tree of EDR switches. */
    static Path fatTree(Path folder, int hosts, int radix) throws IOException {
        return Files.writeString(
                folder.resolve("tree.topo"),
                iblab(Map.of(), Stream.of("fattree", hosts, "--radix", radix))
                        .expect(0)
                        .out());
    }

    /**
     * Runs a section of a file of cases with infiniband-diags and with ibscope, and fails if they differ. The cases go
     * through the socket, or with -Dparity=one-shot each starts ibscope anew.
     *
     * @param options more sections, then options of itests/lab/parity
     */
    static void parity(String cases, String section, Object... options) {
        require();
        List<Object> command =
                new ArrayList<>(List.of(python, FILES.resolve("parity"), Outcome.HOME.resolve("compat"), section));
        command.addAll(List.of(options));
        command.addAll(List.of("--cases", FILES.resolve(cases)));
        if (!"one-shot".equals(System.getProperty("parity"))) {
            command.addAll(List.of("--serve", "--sample"));
        }
        Outcome.run(ENVIRONMENT, command.toArray()).expect(0);
    }

    static JsonNode statistics(Path trace) {
        return iblab(Map.of(), Stream.of("stats", trace)).expect(0).json();
    }

    void console(String line) {
        iblab(Map.of(), Stream.of("console", line)).expect(0);
    }

    /** Skips or fails the test as {@link #require()} does, unless NVIDIA's tools are there too. */
    static void requireMstflint() {
        require();
        require(
                "test -e ${IBLAB_MSTFLINT:-/tmp/iblab-mstflint}/installed",
                "the registers' judge needs: itests/lab/ibregs install");
    }

    /** Runs itests/lab/ibregs. */
    Outcome ibregs(Object... arguments) {
        return script("ibregs", arguments);
    }

    /** Runs a Python script of itests/lab, which must succeed. */
    Outcome script(String name, Object... arguments) {
        return Outcome.run(
                        ENVIRONMENT,
                        Stream.concat(Stream.of(python, FILES.resolve(name)), Arrays.stream(arguments))
                                .toArray())
                .expect(0);
    }

    /** Starts a second OpenSM, with no options, on the host of this node id. */
    void startStandby(String host) {
        iblab(Map.of(), Stream.of("standby", host)).expect(0);
    }

    /** Runs a Python script of itests/lab on one of the lab's hosts. */
    Outcome scriptAt(String host, String name, Object... arguments) {
        return iblab(
                        Map.of(),
                        Stream.concat(
                                Stream.of("run", "--host", host, python, FILES.resolve(name)),
                                Arrays.stream(arguments)))
                .expect(0);
    }

    /** Has OpenSM read its files again, and waits for the end of its sweep. */
    void reloadOpenSm() throws IOException, InterruptedException {
        Path folder = Path.of(ENVIRONMENT.get("IBLAB")), log = folder.resolve("opensm.log");
        int before = Files.readString(log).length();
        Outcome.run(
                        Map.of(),
                        "sh",
                        "-c",
                        "kill -HUP $0",
                        Files.readString(folder.resolve("opensm.pid")).strip())
                .expect(0);
        for (int tries = 0; Files.readString(log).indexOf("SUBNET UP", before) < 0; tries++) {
            assertThat(tries).as("waits for OpenSM's sweep").isLessThan(1200);
            Thread.sleep(50);
        }
    }

    void stopOpenSm() throws IOException {
        long pid = Long.parseLong(Files.readString(Path.of(ENVIRONMENT.get("IBLAB"), "opensm.pid"))
                .strip());
        assertThat(ProcessHandle.of(pid).orElseThrow().destroyForcibly()).isTrue();
    }

    Outcome ibscope(Object... arguments) {
        return ibscopeWith(Map.of(), arguments);
    }

    Outcome ibscopeWith(Map<String, String> environment, Object... arguments) {
        return iblab(environment, Stream.concat(Stream.of("run", Outcome.IBSCOPE), Arrays.stream(arguments)));
    }

    /** Runs any program on the lab. */
    Outcome run(Map<String, String> environment, List<?> command) {
        return iblab(environment, Stream.concat(Stream.of("run"), command.stream()));
    }

    private static Outcome iblab(Map<String, String> environment, Stream<?> arguments) {
        require();
        Map<String, String> all = new HashMap<>(ENVIRONMENT);
        all.putAll(environment);
        return Outcome.run(
                all,
                Stream.concat(Stream.of(python, FILES.resolve("iblab")), arguments)
                        .toArray());
    }

    @Override
    public void close() {
        iblab(Map.of(), Stream.of("down"));
    }
}
