package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes readings away from a faulty fabric at random. A check that failed may then fail, be unproven or be skipped, but never pass. */
class LostReadingsIT {
    private static final long SEEDS = Long.getLong("lost.seeds", 30);
    /** Besides the demo's own. */
    private static final String FAULTS = """
            heat leaf02 104
            power-supply spine01 2 off
            pcie node020 3 4
            counter leaf01 3 PortRcvConstraintErrors=0+5000/s
            counter leaf03 5 PortXmitWait=0+50000000/s
            counter leaf04 3 SymbolErrorCounter=0+500/s
            pull leaf05 21
            pull leaf05 22
            """;

    @TempDir
    static Path folder;

    private static Path faults, plan;

    @BeforeAll
    static void plant() throws IOException {
        faults = Files.writeString(folder.resolve("faults"), FAULTS);
        plan = folder.resolve("plan.topo");
        Files.writeString(
                plan, InProcess.ibscope("--demo", "ibnetdiscover").expect(0).out());
    }

    private static Map<String, String> statuses(JsonNode report) {
        Map<String, String> statuses = new TreeMap<>();
        report.get("checks")
                .forEach(check -> statuses.put(
                        check.get("id").asText(), check.get("status").asText()));
        return statuses;
    }

    /** The GUIDs of the nodes that have a warning or an error. Losing their readings is what could hide it. */
    private static List<String> faultyNodes(JsonNode report) {
        Set<String> nodes = new TreeSet<>();
        report.get("findings").forEach(finding -> {
            if (!finding.get("severity").asText().equals("info")) {
                nodes.addAll(finding.get("ports").findValuesAsText("guid"));
            }
        });
        return List.copyOf(nodes);
    }

    /** Returns how many of the checks that failed no longer do. */
    private static long assertNonePasses(JsonNode truth, Outcome run, Object what) {
        Map<String, String> now = statuses(run.json());
        List<String> failed = statuses(truth).entrySet().stream()
                .filter(check -> check.getValue().equals("failed"))
                .map(Map.Entry::getKey)
                .toList();
        assertThat(failed).hasSizeGreaterThanOrEqualTo(13);
        assertThat(failed).as("%s", what).noneMatch(id -> now.get(id).equals("passed"));
        assertThat(run.status()).as("%s", what).isNotZero();
        return failed.stream().filter(id -> !now.get(id).equals("failed")).count();
    }

    @Test
    void whateverASnapshotLacks() throws IOException {
        Path whole = folder.resolve("whole.json"), part = folder.resolve("part.json");
        InProcess.ibscope("--demo", "--faults", faults, "snapshot", whole, "--window", 0.1)
                .expect(0);
        JsonNode truth = InProcess.ibscope("check", "--json", "--plan", plan, "--from", whole)
                .expect(1)
                .json();
        JsonNode saved = new ObjectMapper().readTree(SnapshotFormatIT.withoutTables(whole));
        long hidden = 0;
        for (long seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919);
            // A few of the faulty nodes, or most of all nodes, so that peers go too.
            boolean takesPeers = random.nextInt(4) == 0;
            double share = random.nextDouble();
            Set<String> nodes = (takesPeers ? saved.at("/fabric/nodes").findValuesAsText("guid") : faultyNodes(truth))
                    .stream()
                            .distinct()
                            .filter(any -> random.nextDouble() < share)
                            .collect(Collectors.toSet());
            JsonNode copy = saved.deepCopy();
            copy.get("data")
                    .forEach(data -> data.forEach(readings -> {
                        if (random.nextBoolean()) {
                            take(readings, nodes, random);
                        }
                    }));
            if (random.nextInt(3) == 0) {
                copy.at("/fabric/nodes")
                        .forEach(node -> node.get("ports").forEach(port -> {
                            if (nodes.contains(node.get("guid").asText()) && random.nextBoolean()) {
                                ((ObjectNode) port).putNull("portInfo");
                            }
                        }));
            }
            Files.writeString(part, copy.toString());
            hidden += assertNonePasses(
                    truth, InProcess.ibscope("check", "--json", "--plan", plan, "--from", part), "seed " + seed);
        }
        assertThat(hidden).as("faults that were hidden").isGreaterThan(SEEDS / 2);
    }

    /** Takes some nodes' entries out of a collector's list or map, or some registers out of those entries. */
    private static void take(JsonNode readings, Set<String> nodes, Random random) {
        if (readings instanceof ObjectNode byGuid) {
            byGuid.remove(nodes);
        } else if (readings instanceof ArrayNode list) {
            boolean takesPart = random.nextBoolean();
            for (int i = list.size() - 1; i >= 0; i--) {
                if (!nodes.contains(list.get(i).path("guid").asText())) {
                    continue;
                }
                if (takesPart && list.get(i).get("registers") instanceof ArrayNode registers) {
                    IntStream.iterate(registers.size() - 1, at -> at >= 0, at -> at - 1)
                            .filter(any -> random.nextBoolean())
                            .forEach(registers::remove);
                } else {
                    list.remove(i);
                }
            }
        }
    }

    private static Outcome checkLive(String more) throws IOException {
        Path all = Files.writeString(folder.resolve("more"), FAULTS + more);
        return InProcess.ibscope(
                "--demo", "--faults", all, "--timeout", 10, "check", "--json", "--plan", plan, "--window", 0.1);
    }

    @Test
    void whateverDoesNotAnswer() throws IOException {
        JsonNode truth = checkLive("").json();
        List<String> nodes = faultyNodes(truth);
        List<String> losses = List.of("dead %s", "loss %s 60", "registers %s silent", "mkey %s 7", "vskey %s 7");
        long hidden = 0;
        for (long seed = 0; seed < SEEDS / 10; seed++) {
            Random random = new Random(seed * 7919);
            String lost = random.ints(3, 0, nodes.size())
                    .mapToObj(node -> losses.get(random.nextInt(losses.size())).formatted(nodes.get(node)) + "\n")
                    .collect(Collectors.joining());
            hidden += assertNonePasses(truth, checkLive(lost), lost);
        }
        assertThat(hidden).as("faults that were hidden").isPositive();
    }
}
