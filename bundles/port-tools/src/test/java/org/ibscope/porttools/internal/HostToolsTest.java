package org.ibscope.porttools.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostToolsTest {
    private final Tools tools = new Tools();
    private final ExecutorService background = Executors.newSingleThreadExecutor();

    @AfterEach
    void close() {
        background.shutdownNow();
        tools.close();
    }

    @Test
    void countsAnswersAndLosses() {
        assertThat(tools.ok("ibping -c 1 4").out())
                .matches(
                        "Pong from h2 \\(Lid 4\\): time \\d+\\.\\d{3} ms\n\n--- h2 (?s).*1 received, 0% packet loss.*");
        Tools.Result silent = tools.ok("ibping -f -c 2 --json 1");
        assertThat(silent.out()).contains("\"transmitted\": 2", "\"lossPercent\": 100", "\"rttMs\": null");
        assertThat(silent.err()).contains("is ibping -S running there?");
    }

    @Test
    void theKernelsAnswerForAHostWithNoServerGetsTheHint() {
        tools.sim.tamper = mad -> MadHeader.STATUS.write(mad, MadHeader.BAD_ATTRIBUTE);
        assertThat(tools.run("ibsysstat 4").err()).contains("is ibsysstat -S running there?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibping 4", "ibping -f 4"})
    void anInterruptEndsWithTheStatistics(String line) throws Exception {
        CountDownLatch sent = new CountDownLatch(1);
        tools.sim.beforeSend = request -> sent.countDown();
        Future<Tools.Result> ping = background.submit(() -> tools.run(line));
        sent.await();
        background.shutdownNow();
        assertThat(ping.get().out()).contains("ibping statistics", " 0% packet loss");
        assertThat(ping.get().status()).isZero();
    }

    @Test
    void aLongAnswerIsPrintedWholeAndAsText() {
        tools.sim.tamper = mad -> mad[41] = 0x1b;
        assertThat(tools.ok("ibsysstat 4 cpu").out()).startsWith("c u 0: model").contains("\ncpu 7: model");
        assertThat(tools.run("ibsysstat 4 disk").status()).isEqualTo(2);
    }

    @Test
    void servesUntilItIsInterruptedAndThenFreesTheClass() throws Exception {
        Future<Tools.Result> server = background.submit(() -> tools.run("ibsysstat -S -o 7"));
        while (tools.run("ibsysstat -o 7 2").status() != 0) {
            assertThat(server).isNotDone();
        }
        assertThat(tools.ok("ibsysstat -t 5000 -o 7 2 host").out())
                .startsWith(
                        Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
        assertThat(tools.ok("ibsysstat -t 5000 -o 7 2 cpu").out()).startsWith("cpu 0: model ");
        assertThat(tools.run("ibsysstat -S -o 7").err()).contains("already served");
        background.shutdownNow();
        assertThat(server.get().status()).isEqualTo(130);
        assertThat(tools.run("ibsysstat -o 7 2").err()).contains("No answer");
    }

    @Test
    void aServerSegmentsLongAnswersRefusesUnknownOnesAndEndsWithItsSession() {
        MadClass madClass = MadClass.vendor(0x40, 9);
        MadSession serving = tools.sim.open();
        Future<?> server = background.submit(
                () -> serving.serve(madClass, (attribute, length) -> attribute == 1 ? new byte[length] : null));
        MadSession client = tools.sim.open();
        BiFunction<Integer, Integer, Reply<?>> get = (attribute, length) ->
                client.call(Request.get(Address.of(new Lid(2)), Layout.of("X", madClass, attribute, 0), length)
                        .tries(1000));
        assertThat(get.apply(1, 216).mad()).hasSize(256).matches(mad -> MadHeader.RMPP_ACTIVE.read(mad) == 0);
        // The flags are the low bits of byte 26, and Active is the lowest.
        assertThat(get.apply(1, 217).mad()).hasSize(257).matches(mad -> mad[26] == 1);
        assertThat(get.apply(2, 0).failure().status()).isEqualTo(MadHeader.BAD_ATTRIBUTE);
        serving.close();
        assertThatThrownBy(server::get).hasMessageContaining("was closed");
    }

    @Test
    void ibstatusPicksPortsByName() {
        assertThat(tools.ok("ibstatus sim0:1 sim0:2 sim0").out())
                .isEqualTo(tools.ok("ibstatus").out().repeat(2));
        assertThat(tools.ok("ibstatus --json").out()).contains("\"speed\": \"EDR\"");
        assertThat(tools.run("ibstatus sim0:3").err()).contains("this host has sim0:1");
    }
}
