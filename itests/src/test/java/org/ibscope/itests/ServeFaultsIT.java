package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real serve under faults, swaps of bundles, a kill and bad clients, and the history that it leaves. */
class ServeFaultsIT {
    @TempDir
    Path folder;

    private Map<String, String> environment() {
        return Map.of("IBSCOPE_STATE", folder.toString(), "TZ", "Asia/Kolkata");
    }

    private Background serve() throws IOException {
        return new Background(
                environment(),
                Outcome.IBSCOPE,
                "--socket",
                folder.resolve("socket"),
                "--demo",
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--routes");
    }

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(
                environment(),
                Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray());
    }

    private Outcome inService(Object... arguments) {
        return ibscope(Stream.concat(Stream.of("--socket", folder.resolve("socket")), Stream.of(arguments))
                .toArray());
    }

    private static void awaitFinding(Background service, String words) {
        service.await(() -> service.text("api/v1/findings"), text -> text.contains(words));
    }

    @Test
    void findingsAndHistoryOutlastSwapsAndAKill() throws Exception {
        Instant began = Instant.now();
        try (Background service = serve()) {
            awaitFinding(service, "SymbolErrorCounter +");
            inService("sim", "counter", "node003", 1, "PortRcvErrors=41").expect(0);
            inService("sim", "flap", "leaf02", 2, 5).expect(0);
            awaitFinding(service, "down 5 times");
            awaitFinding(service, "PortRcvErrors +41");
            assertThat(service.await(
                                    () -> service.json("api/v1/history/node003/1?since=1h"),
                                    past -> !past.get("findings").isEmpty())
                            .get("errors")
                            .findValuesAsText("increase"))
                    .containsExactly("41");
            assertThat(service.send("GET", "api/v1/history/nobody").statusCode())
                    .isEqualTo(404);
            assertThat(service.send("GET", "api/v1/history/node003?since=soon").statusCode())
                    .isEqualTo(400);
            assertThat(inService("history", "node003").expect(0).out()).contains("PortRcvErrors +41");

            inService("bundles", "stop", "routing").expect(0);
            awaitFinding(service, "--routes was asked for");
            inService("bundles", "start", "routing").expect(0);
            service.await(() -> service.json("api/v1/status").get("complete").asBoolean(), complete -> complete);

            inService("bundles", "update", "pma").expect(0);
            service.await(service::log, log -> log.split("Watching from", -1).length > 2);
        }
        try (Background service = serve()) {
            assertThat(service.text("api/v1/findings")).contains("down 5 times", "PortRcvErrors +41");
            assertThat(service.stop()).isZero();
        }
        assertThat(ibscope("--demo", "events", "--type", "finding-closed")
                        .expect(0)
                        .out())
                .isEmpty();
        assertThat(ibscope("--demo", "events", "--type", "bogus").expect(2).err())
                .contains("link-down");

        String clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").format(began.atZone(ZoneId.of("Asia/Kolkata")));
        assertThat(ibscope("--demo", "history", "node003", 1, "--since", clock)
                        .expect(0)
                        .out())
                .contains("Asia/Kolkata", "PortRcvErrors +41", "(still open)", "sent ", "B/s");
        assertThat(ibscope("--demo", "history", "node003", 1, "--until", "1h", "--json")
                        .expect(3)
                        .json()
                        .get("errors"))
                .isEmpty();
        // This one was open from the start, and has no event.
        assertThat(ibscope("--demo", "history", "leaf02", 27, "--json")
                        .expect(0)
                        .json()
                        .get("findings")
                        .findValuesAsText("check"))
                .containsExactly("link-width");
    }

    @Test
    void idleAndSlowClientsCostAGoodOneNothing() throws Exception {
        List<Socket> bad = new ArrayList<>();
        try (Background service = serve()) {
            service.text("metrics");
            for (int i = 0; i < 900; i++) {
                Socket socket = new Socket(service.address.getHost(), service.address.getPort());
                bad.add(socket);
                socket.getOutputStream()
                        .write(List.of("", "", "GET /metrics HTTP/1.1\r\nHo")
                                .get(i % 3)
                                .getBytes(UTF_8));
            }
            try (Socket good = new Socket(service.address.getHost(), service.address.getPort())) {
                good.getOutputStream().write("GET /metrics HTTP/1.0\r\n\r\n".getBytes(UTF_8));
                assertThat(new String(good.getInputStream().readAllBytes(), UTF_8))
                        .contains("200 OK", "infiniband_hca_info");
            }
        } finally {
            for (Socket socket : bad) {
                socket.close();
            }
        }
    }
}
