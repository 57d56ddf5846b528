package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** --keys from end to end. */
class KeysIT {
    /** Begins every key. */
    private static final String SECRET = "5ec2e7";

    @TempDir
    Path folder;

    private static void append(Path file, String line) throws IOException {
        Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void hardenDemo(Path keys, Path faults) throws IOException {
        for (JsonNode link :
                InProcess.ibscope("--demo", "topology", "--json").json().get("links")) {
            for (List<String> ends : List.of(List.of("a", "b"), List.of("b", "a"))) {
                JsonNode near = link.get(ends.get(0));
                JsonNode far = link.get(ends.get(1));
                String guid = near.get("portGuid").asText();
                int lid = near.get("lid").asInt();
                for (String kind : List.of("mkey", "vskey")) {
                    String key = "0x%s%x%04x".formatted(SECRET, kind.length(), lid);
                    append(keys.resolve("guid2" + kind), guid + " " + key);
                    append(faults, kind + " " + near.get("guid").asText() + " " + near.get("port") + " " + key);
                }
                append(keys.resolve("guid2lid"), "%s 0x%x 0x%x".formatted(guid, lid, lid));
                append(
                        keys.resolve("neighbors"),
                        guid + ":" + near.get("port") + " "
                                + far.get("portGuid").asText() + ":" + far.get("port"));
            }
        }
    }

    @Test
    void theServiceAndItsClientsReadAHardenedFabricAndKeepNoKey() throws Exception {
        Path keys = Files.createDirectory(folder.resolve("keys"));
        Path state = Files.createDirectory(folder.resolve("state"));
        Path faults = folder.resolve("faults");
        Path socket = folder.resolve("s");
        hardenDemo(keys, faults);
        try (Background service = new Background(
                Map.of("IBSCOPE_STATE", state.toString(), "IBSCOPE_LOG", "debug"),
                Outcome.IBSCOPE,
                "--demo",
                "--faults",
                faults,
                "--keys",
                keys,
                "--socket",
                socket,
                "serve",
                "--listen",
                "127.0.0.1:0")) {
            assertThat(service.json("api/v1/topology").get("nodes")).hasSize(106);
            service.await(() -> Files.exists(socket), there -> there);

            Outcome check =
                    Outcome.ibscope("--socket", socket, "check", "--json").expect(1);
            assertThat(check.findings()).contains("firmware node033:0");
            String script = "ibroute 1; ibportstate 20 1 mkeylease 9; snapshot " + state.resolve("snapshot");
            Outcome tools =
                    Outcome.ibscope("--socket", socket, "shell", "-c", script).expect(0);

            // A client's own folder takes the place of the service's.
            Path other = Files.createDirectory(folder.resolve("other"));
            append(other.resolve("guid2mkey"), "0x1 0x" + SECRET + "!");
            Outcome refused = Outcome.run(
                            Map.of("IBSCOPE_KEYS", other.toString()), Outcome.IBSCOPE, "--socket", socket, "check")
                    .expect(2);
            assertThat(refused.err()).contains(other.resolve("guid2mkey") + ", line 1: expected");

            assertThat(service.stop()).isZero();
            assertThat("" + check + tools + refused + service.log())
                    .contains("Sending")
                    .doesNotContain(SECRET);
        }
        try (Stream<Path> files = Files.walk(state).filter(Files::isRegularFile)) {
            List<Path> kept = files.toList();
            assertThat(kept).contains(state.resolve("simulated/writes.log"), state.resolve("snapshot"));
            assertThat(kept)
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(SECRET));
        }
    }

    /** ibsim neither keeps nor enforces a key, so this shows only that OpenSM's files are read and list a silent port. */
    @Test
    void openSmsOwnFilesNameAPortByRouteAndByLid() throws IOException {
        Path config = Files.writeString(folder.resolve("opensm.conf"), "m_key 0x1234\n");
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"), "--opensm=-F " + config)) {
            String keys = Lab.ENVIRONMENT.get("IBLAB");
            lab.console("Error \"H-0c42a10300000020\" 100");
            assertThat(lab.ibscope("--keys", keys, "--timeout", 50, "shell", "-c", "ibhosts; smpquery nd 12")
                            .err())
                    .contains("No answer to NodeInfo from 0,", "from LID 12")
                    .doesNotContain("no key was sent");
        }
    }
}
