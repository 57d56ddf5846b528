package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryMetricsIT {

    private static final String SUMMARY = "metrics?collect%5B%5D=summary";

    /** Some are there only during a fault. rules-test.yml shows that the alerts fire on them. */
    @Test
    void theSummaryHasEachMetricThatAnAlertNames(@TempDir Path state) throws IOException {
        List<String> needed = Pattern.compile("\\b(ibscope|infiniband)_\\w+")
                .matcher(Files.readString(Outcome.HOME.resolve("share/prometheus/ibscope.rules.yml")))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        assertThat(needed).hasSizeGreaterThan(8);
        Map<String, String> environment = Map.of("IBSCOPE_STATE", state.toString());
        HttpServer chat = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        chat.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        chat.start();
        Path hooks = Files.writeString(
                state.resolve("hooks"), "http://127.0.0.1:" + chat.getAddress().getPort() + "/\n");
        Files.setPosixFilePermissions(hooks, PosixFilePermissions.fromString("rw-------"));
        try (Background service = new Background(
                environment,
                Outcome.IBSCOPE,
                "--demo",
                "serve",
                "--notify-file",
                hooks,
                "--drain",
                "slurm",
                "--dry-run",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--slow-interval",
                1)) {
            service.await(() -> service.text(SUMMARY), text -> text.contains("ibscope_chip_temperature"));
            long sweeps = service.json("api/v1/status").get("sweeps").asLong();
            service.await(() -> service.json("api/v1/status").get("sweeps").asLong(), now -> now > sweeps + 1);
            for (String fault : List.of("pull leaf05 21", "heat leaf02 104", "light leaf01 3 0 rx -9")) {
                Outcome.run(environment, "sh", "-c", "\"$0\" --demo sim " + fault, Outcome.IBSCOPE)
                        .expect(0);
            }
            service.await(
                    () -> {
                        String summary = service.text(SUMMARY);
                        return needed.stream()
                                .filter(name -> !summary.contains("# TYPE " + name + " "))
                                .toList();
                    },
                    List::isEmpty);
            assertThat(service.text(SUMMARY)).doesNotContain("infiniband_switch_", "infiniband_hca_");
        } finally {
            chat.stop(0);
        }
    }
}
