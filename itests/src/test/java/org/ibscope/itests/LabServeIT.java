package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabServeIT {
    private static final String CABLE = "\"S-b8599f0300000050\"[3]";

    @TempDir
    Path folder;

    private Background serve() throws IOException {
        Map<String, String> environment = new HashMap<>(Lab.ENVIRONMENT);
        environment.putAll(Map.of(
                "IBSCOPE_STATE",
                folder.toString(),
                "IBLAB_TRACE",
                folder.resolve("trace").toString()));
        return new Background(
                environment,
                Lab.FILES.resolve("iblab"),
                "run",
                Outcome.IBSCOPE,
                "--timeout",
                100,
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--hold",
                4);
    }

    private static List<String> findings(Background service) throws IOException {
        return service.json("api/v1/findings")
                .get("findings")
                .valueStream()
                .filter(finding -> !finding.get("severity").asText().equals("info"))
                .map(finding -> finding.get("check").asText())
                .toList();
    }

    private static void awaitEvents(Background service, String type, int count) {
        service.await(
                () -> service.json("api/v1/events").findValuesAsText("type"),
                types -> Collections.frequency(types, type) == count);
    }

    @Test
    void aCablePulledThreeTimesIsOneFindingThatClearsAndStaysInTheEvents() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 24, 8))) {
            try (Background service = serve()) {
                assertThat(findings(service)).isEmpty();
                for (int time = 1; time <= 3; time++) {
                    lab.console("Unlink " + CABLE);
                    awaitEvents(service, "link-down", time);
                    if (time == 3) {
                        service.await(() -> findings(service), List.of("link-flapping")::equals);
                    }
                    lab.console("ReLink " + CABLE);
                    // The last one comes when the cable has been quiet.
                    awaitEvents(service, "link-up", time);
                }
                service.await(() -> findings(service), List::isEmpty);
            }
            try (Background restarted = serve()) {
                awaitEvents(restarted, "link-flapping", 1);
            }
        }
        assertThat(Outcome.run(
                                Map.of("IBSCOPE_STATE", folder.toString()),
                                Outcome.IBSCOPE,
                                "events",
                                "--type",
                                "link-flap")
                        .expect(0)
                        .out())
                .hasLineCount(1)
                .contains("leaf0000 port 3 <-> node00002 mlx5_0 port 1: flapping");
        assertThat(Lab.statistics(folder.resolve("trace")).get("sets").asInt()).isZero();
    }
}
