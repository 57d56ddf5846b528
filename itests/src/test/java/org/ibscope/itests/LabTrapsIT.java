package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With an hour between the sweeps, only a trap can bring an event. */
class LabTrapsIT {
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
                "serve",
                "--traps",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                3600);
    }

    private static List<String> awaitLinks(Background service, int count) {
        return service.await(
                () -> service.json("api/v1/events").findParents("type").stream()
                        .filter(event -> event.get("type").asText().startsWith("link-"))
                        .map(event -> event.get("message").asText())
                        .toList(),
                links -> links.size() >= count);
    }

    private static void awaitSubscriptions(Background service, int count) {
        service.await(service::log, log -> log.split("subscribed to traps", -1).length > count);
    }

    @Test
    void linksAreEventsAtOnceAfterAnotherHolderAndAfterTheManagersRestart() throws Exception {
        try (Lab lab = new Lab(Lab.fatTree(folder, 6, 8))) {
            Process holder = Outcome.process(
                            Lab.ENVIRONMENT,
                            Lab.FILES.resolve("iblab"),
                            "run",
                            Lab.FILES.resolve("ibtraps"),
                            144,
                            "--seconds",
                            120)
                    .start();
            try {
                assertThat(holder.inputReader().readLine()).startsWith("subscribed");
                try (Background service = serve()) {
                    service.await(service::log, log -> log.contains("another program"));
                    assertThat(service.text("metrics")).contains("ibscope_traps_subscribed 0");
                    holder.destroyForcibly().waitFor();
                    awaitSubscriptions(service, 1);
                    assertThat(service.text("metrics")).contains("ibscope_traps_subscribed 1");

                    lab.console("Unlink " + CABLE);
                    awaitLinks(service, 1);
                    lab.console("Link \"S-b8599f03000000a0\"[3] \"S-b8599f0300000010\"[3]");
                    awaitLinks(service, 2);
                    lab.script("iblab", "restart");
                    awaitSubscriptions(service, 2);
                    lab.console("ReLink " + CABLE);
                    assertThat(awaitLinks(service, 3))
                            .hasSize(3)
                            .contains(
                                    "leaf0000 port 3 <-> node00002 mlx5_0 port 1 went down",
                                    "leaf0000 port 3 <-> node00002 mlx5_0 port 1 came up at 4xEDR")
                            .anyMatch(link -> link.contains("leaf0001 port 3") && link.contains("spine00-00 port 3"));
                    assertThat(service.log()).containsOnlyOnce("another program");
                    assertThat(lab.script("iblab", "run", "saquery", "IIR").out())
                            .contains("InformInfoRecord");
                    service.stop();
                }
            } finally {
                holder.destroyForcibly();
            }
            // The trace has a Set's bytes from the MAD's 64th on, and Subscribe is the 79th.
            assertThat(Files.readAllLines(folder.resolve("trace")).stream()
                            .filter(line -> line.contains(" 03 02 0003 "))
                            .map(line ->
                                    line.substring(line.lastIndexOf(' ') + 1).charAt(31)))
                    .containsExactly('1', '1', '1', '1', '1', '1', '0', '0', '0');
            assertThat(Files.readAllLines(folder.resolve("writes.log")))
                    .hasSize(9)
                    .allMatch(line -> line.contains("InformInfo"));
            assertThat(lab.script("iblab", "run", "saquery", "IIR").out()).isEmpty();
        }
    }
}
