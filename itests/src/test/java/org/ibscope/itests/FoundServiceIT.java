package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that name no socket and no state folder, beside the system's service. It watches the second of two subnets. */
class FoundServiceIT {
    private static final String FIRST_SUBNET = "spine01", SECOND_SUBNET = "store01";

    @TempDir
    static Path folder;

    private static Background service;

    /** Too long for a socket's address. */
    private static Path system() {
        return folder.resolve("var-lib-" + "x".repeat(100));
    }

    private static Map<String, String> environment() {
        return new HashMap<>(Map.of(
                "IBSCOPE_STATE", "",
                "IBSCOPE_SYSTEM_STATE", system().toString(),
                "XDG_STATE_HOME", folder.resolve("home").toString(),
                "IBSCOPE_SIM",
                        Outcome.ROOT.resolve("itests/cases/two-subnets.topo").toString(),
                "IBSCOPE_FAULTS", folder.resolve("faults").toString(),
                "SUDO_USER", "",
                "PATH", Outcome.HOME.resolve("bin") + ":" + System.getenv("PATH")));
    }

    private static Outcome sh(String script) {
        return Outcome.run(environment(), "bash", "-c", script);
    }

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(folder.resolve("faults"), "counter " + SECOND_SUBNET + " 1 SymbolErrorCounter=5000\n");
        Map<String, String> environment = environment();
        environment.putAll(Map.of("IBSCOPE_STATE", system().toString(), "SUDO_USER", "starter"));
        service = new Background(
                environment,
                "bash",
                "-c",
                "exec ibscope serve -C sim1 --listen 127.0.0.1:0 --interval 60 --plan <(ibscope ibnetdiscover -C sim1) --accept <(echo error-counters)");
        service.text("api/v1/status");
    }

    @AfterAll
    static void theStateIsFoundWhileTheServiceIsStopped() throws InterruptedException {
        try (Background ending = service) {
            assertThat(ending.stop()).isZero();
        }
        assertThat(system().resolve("simulated/socket")).doesNotExist();
        assertThat(sh("ibscope events").expect(0).out()).contains("started");
        assertThat(folder.resolve("home/ibscope/simulated/writes.log")).doesNotExist();
    }

    private static String status(Outcome check, String id) {
        return check.json()
                .get("checks")
                .valueStream()
                .filter(each -> each.get("id").asText().equals(id))
                .map(each -> each.get("status").asText())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aCommandTakesTheServicesSubnetUnlessItGivesItsOwn() {
        for (String client : new String[] {"", "java"}) {
            Outcome outcome = sh("IBSCOPE_CLIENT=" + client + " ibscope smpquery -D nodedesc 0,1")
                    .expect(0);
            assertThat(outcome.out()).contains(SECOND_SUBNET);
            assertThat(outcome.err()).isEmpty();
        }
        assertThat(sh("ibscope ibswitches -C sim0").out())
                .contains(FIRST_SUBNET)
                .doesNotContain(SECOND_SUBNET);
        assertThat(sh("ibscope --socket off ibswitches").out()).contains(FIRST_SUBNET);
    }

    @Test
    void aCommandThatMustRunAloneSaysSoAndKeepsTheSubnet() {
        Outcome outcome =
                sh("ibscope --profile readonly smpquery -D nodedesc 0,1").expect(0);
        assertThat(outcome.out()).contains(SECOND_SUBNET);
        assertThat(outcome.err())
                .isEqualTo("ibscope: the service has another profile, so this command runs without it\n");
        assertThat(sh("IBSCOPE_SIM= IBSCOPE_FAULTS= ibscope --demo ibswitches")
                        .expect(0)
                        .err())
                .isEmpty();
    }

    @Test
    void checkTakesThePlanAndTheAcceptedFindingsThoughTheyCameFromPipes() {
        Outcome inherited = sh("ibscope check --json");
        assertThat(status(inherited, "cabling")).isEqualTo("passed");
        assertThat(inherited.findings()).noneMatch(finding -> finding.startsWith("error-counters"));
        Outcome own = sh("ibscope check --json --accept <(echo link-width)");
        assertThat(status(own, "cabling")).isEqualTo("passed");
        assertThat(own.findings()).anyMatch(finding -> finding.startsWith("error-counters"));
    }

    @Test
    void thePlanIsNoDemandOfTheUsersAndHoldsOnlyForItsSubnet() {
        sh("ibscope check --only link-state").expect(0);
        assertThat(status(sh("ibscope check --json -C sim0"), "cabling")).isEqualTo("skipped");
        assertThat(status(sh("ibscope check --json --from $IBSCOPE_SIM"), "cabling"))
                .isEqualTo("skipped");
    }

    @Test
    void aWriteIsLoggedUnderItsOwnUserOrElseRefused() throws IOException {
        Path log = system().resolve("simulated/writes.log");
        String write = "ibscope ibportstate -D 0,1 2 enable";
        sh("SUDO_USER=alice " + write + " && " + write).expect(0);
        assertThat(Files.readAllLines(log))
                .satisfiesExactly(
                        line -> assertThat(line).contains("\"sudoUser\":\"alice\"", SECOND_SUBNET),
                        line -> assertThat(line).doesNotContain("alice", "starter"));
        Files.delete(log);
        Files.createSymbolicLink(log, Path.of("/dev/full"));
        assertThat(sh("ibscope ibportstate -D 0,1 2 disable").expect(255).err())
                .contains("was not sent", "no space left");
        assertThat(sh("ibscope smpquery -D portinfo 0,1 2").out()).doesNotContainPattern("PhysLinkState:\\.+Disabled");
        Files.delete(log);
    }

    @Test
    void anIsolationFromBeforeTheServiceIsToldOfUntilItIsGone() {
        String home = "export XDG_STATE_HOME=" + folder.resolve("early") + "; ";
        String own = "IBSCOPE_SOCKET=off IBSCOPE_STATE=" + folder.resolve("early/ibscope") + " ibscope ";
        sh(own + "isolate leaf11 1 --reason early --yes --force").expect(0);
        assertThat(sh(home + "ibscope isolate --list; ibscope --socket off isolate --list")
                        .err()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains("IBSCOPE_STATE=" + folder.resolve("early/ibscope")));
        sh(own + "restore leaf11 1 --forget").expect(0);
        assertThat(sh(home + "ibscope isolate --list").expect(0).err()).isEmpty();
    }

    @Test
    void slurmIsAskedInTheClientsEnvironment() {
        assertThat(sh("""
                printf '#!/bin/sh\\necho "$SLURM_CONF" >&2; exit 1' >scontrol; chmod +x scontrol; cp scontrol sacct
                PATH=$PWD:$PATH SLURM_CONF=from-the-client ibscope check --job 7""").err()).contains("from-the-client");
    }

    @Test
    void aSocketThatCannotBeUsedCostsNoCommand() throws IOException {
        Path own =
                Files.createDirectories(folder.resolve("o/ibscope/simulated")).resolve("socket");
        String command = "XDG_STATE_HOME=" + folder.resolve("o") + " ibscope smpquery -D nodedesc 0,1";
        try (ServerSocketChannel old = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            old.bind(UnixDomainSocketAddress.of(own));
            var unused = CompletableFuture.runAsync(() -> greetAsAnotherRelease(old));
            assertThat(sh(command).expect(0).err())
                    .contains("is not this release of ibscope, so this command runs without it");
        }
        // It is stale now, as after kill -9, and the system's service is next.
        Outcome outcome = sh(command).expect(0);
        assertThat(outcome.out()).contains(SECOND_SUBNET);
        assertThat(outcome.err()).isEmpty();
    }

    private static void greetAsAnotherRelease(ServerSocketChannel socket) {
        while (socket.isOpen()) {
            try (SocketChannel client = socket.accept()) {
                client.write(ByteBuffer.wrap(new byte[] {'H', 0, 0, 0, 0, 0, 0, 0, 1, '0'}));
            } catch (IOException closed) {
                // The test is over.
            }
        }
    }
}
