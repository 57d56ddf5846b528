package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the adaptive tables in a snapshot against what ibadaptive has planted. */
class LabAdaptiveTablesIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private final Map<Integer, String> switches = new TreeMap<>();
    private final List<Integer> hosts = new ArrayList<>();

    private void fit(Lab lab, int subGroups) throws IOException {
        lab.script("ibadaptive", "fit", "--sub-groups", subGroups);
        hosts.clear();
        Path planted = Path.of(Lab.ENVIRONMENT.get("IBLAB"), "spool/adaptive/fabric.json");
        for (JsonNode lid : JSON.readTree(planted.toFile()).get("lids")) {
            if (lid.get(2).asInt() == 2) {
                switches.put(lid.get(0).asInt(), "0x%016x".formatted(lid.get(1).bigIntegerValue()));
            } else {
                hosts.add(lid.get(0).asInt());
            }
        }
    }

    private static JsonNode tables(Path snapshot) throws IOException {
        return JSON.readTree(snapshot.toFile()).at("/data/adaptive tables/switches");
    }

    private Path snapshot(Lab lab) {
        Path file = folder.resolve("lab.json");
        lab.ibscope("snapshot", file, "--routes").expect(0);
        return file;
    }

    /** The ports for a LID, as ibadaptive prints them. */
    private static String ports(JsonNode saved, int lid) throws IOException {
        ByteBuffer table = ByteBuffer.wrap(new InflaterInputStream(new ByteArrayInputStream(
                        Base64.getDecoder().decode(saved.get("table").asText())))
                .readAllBytes());
        int lids = table.getInt(), group = table.getShort(4 + lids + 2 * lid);
        String ports = Integer.toString(table.get(4 + lid));
        table.position(4 + 3 * lids + 4);
        for (int each = 0; each <= group; each++) {
            StringJoiner members = new StringJoiner(" ");
            for (int left = table.getShort(); left > 0; left--) {
                members.add(Integer.toString(table.get()));
            }
            ports = members.toString();
        }
        return ports;
    }

    @Test
    void tablesAreReadAsPlantedOrNotAtAll() throws IOException {
        Random random = new Random(27);
        try (Lab lab = new Lab(Lab.fatTree(folder, 48, 8))) {
            for (int subGroups : List.of(1, 3)) {
                fit(lab, subGroups);
                // The lowest LIDs are those of switches without hosts, which the cables prove least about.
                List<Integer> lids = List.copyOf(switches.keySet());
                List<Integer> unread = lids.subList(0, 4);
                lab.script("ibadaptive", "scramble", unread.get(subGroups % 3));
                lab.script("ibadaptive", "scramble", unread.get((subGroups + 1) % 3), "--only", "lft");
                lab.script("ibadaptive", "scramble", unread.get((subGroups + 2) % 3), "--only", "groups");
                lab.script("ibadaptive", "private-lfts", unread.get(3));
                int faulty = lids.get(lids.size() - 1), host = hosts.get(hosts.size() / 2);
                String[] group = lab.script("ibadaptive", "ports", faulty, host)
                        .out()
                        .strip()
                        .split(" ", -1);
                lab.script("ibadaptive", "drop-port", faulty, host, group[0]);

                Path file = snapshot(lab);
                JsonNode tables = tables(file);
                assertThat(lids.stream()
                                .filter(lid -> !tables.get(switches.get(lid)).has("table")))
                        .isEqualTo(unread);
                for (int pair = 0; pair < 5; pair++) {
                    int from = pair == 0 ? faulty : lids.get(random.nextInt(unread.size(), lids.size()));
                    int to = pair == 0 ? host : hosts.get(random.nextInt(hosts.size()));
                    assertThat(ports(tables.get(switches.get(from)), to))
                            .as("from %d to %d with %d sub-groups", from, to, subGroups)
                            .isEqualTo(lab.script("ibadaptive", "ports", from, to)
                                    .out()
                                    .strip());
                }
                if (subGroups == 3) {
                    assertSimulated(file, tables, unread);
                }
            }
        }
    }

    @Test
    void eachChipOfAnXdrSwitchHasItsOwnTables() throws IOException {
        Path file = folder.resolve("xdr.json");
        Path faults = Files.writeString(folder.resolve("faults"), "adaptive switches on\n");
        Outcome.ibscope(
                        "--sim",
                        Outcome.ROOT.resolve("itests/cases/xdr-planes.topo"),
                        "--faults",
                        faults,
                        "snapshot",
                        file,
                        "--routes")
                .expect(0);
        assertThat(tables(file).findValues("table")).hasSize(12);
    }

    private void assertSimulated(Path file, JsonNode tables, List<Integer> unread) throws IOException {
        Path again = folder.resolve("simulated.json");
        Outcome.run(Map.of(), Outcome.IBSCOPE, "--sim", file, "snapshot", again, "--routes")
                .expect(0);
        JsonNode simulated = tables(again);
        switches.forEach((lid, guid) -> {
            assertThat(simulated.get(guid).has("problem")).isEqualTo(unread.contains(lid));
            assertThat(simulated.get(guid).get("table"))
                    .isEqualTo(tables.get(guid).get("table"));
        });
    }
}
