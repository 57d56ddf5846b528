package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** serve --auto-isolate on the simulator. */
class AutoIsolateIT {
    @TempDir
    Path folder;

    private Object[] served(String line) {
        return Stream.concat(
                        Stream.of(Outcome.IBSCOPE, "--socket", folder.resolve("socket")),
                        Stream.of(line.split(" ", -1)))
                .toArray();
    }

    @Test
    void aWholeNightNeedsNoPerson() throws Exception {
        List<String> chat = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            chat.add(new ObjectMapper()
                    .readTree(exchange.getRequestBody())
                    .get("text")
                    .asText());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        hook.start();
        Path urls = Files.writeString(
                folder.resolve("urls"), "http://127.0.0.1:" + hook.getAddress().getPort() + "/hook\n", UTF_8);
        Files.setPosixFilePermissions(urls, PosixFilePermissions.fromString("rw-------"));
        Map<String, String> environment = new FakeSlurm(folder).environment();
        try (Background service = new Background(
                environment,
                served(
                        "--demo serve --listen 127.0.0.1:0 --interval 1 --auto-isolate --auto-isolate-soak 1 --notify-wait 0 --notify-file "
                                + urls))) {
            Callable<String> told = () -> String.join("\n", chat);
            service.text("api/v1/findings");
            Outcome.run(environment, served("sim flap leaf05 21 5")).expect(0);
            assertThat(service.await(told, text -> text.contains("leaf05 keeps 15 of 16 uplinks")))
                    .contains("link-flapping", "Isolated leaf05 port 21", "spine01 port 17: flapping");
            assertThat(Outcome.run(environment, served("isolate --list")).out())
                    .contains("leaf05 port 21", "serve --auto-isolate");
            assertThat(told.call()).doesNotContain("Restored");

            Outcome.run(environment, served("sim module leaf05 21 NEW1")).expect(0);
            assertThat(service.await(told, text -> text.contains("Restored: leaf05 port 21")))
                    .contains("back in use at 4xHDR", "NEW1");
            // The demo begins with a bad BER on an uplink.
            service.await(
                    () -> service.text("api/v1/events"),
                    text -> text.contains("Isolated leaf03 port 24 <-> spine01 port 12"));
            Outcome.run(environment, served("isolate leaf01 21 --reason dusty --yes"))
                    .expect(0);
            assertThat(service.await(told, text -> text.contains("dusty"))).containsOnlyOnce("was isolated by");
            service.await(() -> service.text("metrics"), text -> text.contains("\nibscope_auto_isolated_cables 1"));
        } finally {
            hook.stop(0);
        }
    }

    @Test
    void aProfileWithoutWritesRefusesIt() {
        assertThat(Outcome.ibscope(
                                "--profile", "monitor", "--demo", "serve", "--listen", "127.0.0.1:0", "--auto-isolate")
                        .expect(2)
                        .err())
                .contains("--auto-isolate disables ports");
    }
}
