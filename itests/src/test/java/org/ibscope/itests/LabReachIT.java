package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What reach and the check of multicast say, against what OpenSM answers to the hosts themselves. */
class LabReachIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");
    private static final Path FABRIC = CASES.resolve("one-older-host.topo");
    private static final int HOSTS = 8, DEFAULT = 0x7fff;
    private static final Map<Integer, Integer> GBPS = Map.of(12, 56, 17, 200);

    @TempDir
    Path folder;

    /** -Dreach.files=20 is the whole proof. */
    @Test
    void reachAgreesWithOpenSmForEveryPairUnderSeededPartitionFiles() throws Exception {
        Random random = new Random(26);
        Path file = Files.writeString(folder.resolve("partitions.conf"), "Default=0x7fff : ALL=limited;\n");
        Map<String, Integer> seen = new TreeMap<>();
        try (Lab lab = new Lab(FABRIC, "--opensm=-P " + file)) {
            // Otherwise each reach waits for the switches to ignore its question about adaptive routing.
            lab.script("ibadaptive", "fit");
            for (int round = 0; round < Integer.getInteger("reach.files", 5); round++) {
                // A reload makes new groups but changes none, so each file has partitions of its own.
                List<Integer> partitions = List.of(3 * round + 1, 3 * round + 2, 3 * round + 3, DEFAULT);
                Set<Integer> hidden = new HashSet<>();
                Files.writeString(file, partitionFile(random, round, partitions, hidden));
                lab.reloadOpenSm();
                List<JsonNode> openSm = IntStream.rangeClosed(1, HOSTS)
                        .parallel()
                        .mapToObj(host -> lab.scriptAt(
                                        "H-%016x".formatted(guid(host) - 1),
                                        "ask-sa",
                                        "5,6,7,8,9,10,11,12",
                                        partitions.stream().map(String::valueOf).collect(Collectors.joining(",")))
                                .json())
                        .toList();
                List<int[]> pairs = IntStream.rangeClosed(1, HOSTS)
                        .boxed()
                        .flatMap(a -> IntStream.rangeClosed(a + 1, HOSTS).mapToObj(b -> new int[] {a, b}))
                        .toList();
                String script = pairs.stream()
                        .map(pair -> "reach --json n" + pair[0] + " n" + pair[1])
                        .collect(Collectors.joining("\n"));
                Outcome run = lab.ibscope("shell", "-c", script);
                List<JsonNode> ours = new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(run.out())
                        .readAll();
                assertThat(ours).as(run.err()).hasSameSizeAs(pairs);
                for (int i = 0; i < pairs.size(); i++) {
                    seen.merge(
                            compare(pairs.get(i), ours.get(i), openSm, hidden, Files.readString(file)),
                            1,
                            Integer::sum);
                }
            }
        }
        System.out.println("Pairs by verdict: " + seen);
        assertThat(seen).containsKeys("no path", "no IPoIB", "IPoIB", "hidden");
    }

    /** Returns which kind of case it was. */
    private static String compare(int[] pair, JsonNode ours, List<JsonNode> openSm, Set<Integer> hidden, String file) {
        JsonNode a = openSm.get(pair[0] - 1), b = openSm.get(pair[1] - 1);
        JsonNode paths = a.at("/paths/" + (pair[1] + 4));
        String context = ours + "\n" + a + "\n" + b + "\n" + file;
        assertThat(ours.get("reachable").toString())
                .as(context)
                .isEqualTo(String.valueOf(paths.has("0")))
                .isEqualTo(String.valueOf(b.at("/paths/" + (pair[0] + 4)).has("0")));
        if (!paths.has("0")) {
            assertThat(ours.get("ipoib").isNull()).as(context).isTrue();
            assertThat(ours.at("/reasons/0/step").asText()).as(context).isEqualTo("partition");
            return "no path";
        }
        assertThat(ours.at("/pairs/0/steps/6/message").asText())
                .as(context)
                .startsWith((128 << paths.at("/0/0").asInt()) + " bytes, "
                        + GBPS.get(paths.at("/0/1").asInt()) + " Gb/s");
        List<Integer> working = a.get("joined")
                .valueStream()
                .filter(number -> paths.has(number.asText())
                        && b.get("joined").valueStream().anyMatch(number::equals))
                .map(JsonNode::asInt)
                .toList();
        boolean isHidden = hidden.containsAll(working) && hidden.stream().anyMatch(number -> paths.has("" + number));
        assertThat(ours.get("ipoib").toString())
                .as(context)
                .isEqualTo(isHidden ? "null" : String.valueOf(!working.isEmpty()));
        assertThat(ours.get("complete").asBoolean()).as(context).isEqualTo(!isHidden);
        return isHidden ? "hidden" : working.isEmpty() ? "no IPoIB" : "IPoIB";
    }

    /** {@code hidden} is given the partitions without the last host, on which ibscope runs. */
    private static String partitionFile(Random random, int round, List<Integer> partitions, Set<Integer> hidden) {
        StringBuilder file = new StringBuilder();
        for (int number : partitions) {
            // The default partition's group stays once it is made, so it comes late.
            boolean hasGroup = random.nextInt(4) > 0 && (number != DEFAULT || round >= 3);
            String flags = !hasGroup
                    ? ""
                    : ", ipoib, rate=" + List.of(3, 7, 12, 16, 17, 21).get(random.nextInt(6)) + ", mtu="
                            + List.of(3, 4, 4, 4, 5).get(random.nextInt(5));
            List<String> members = new ArrayList<>();
            for (int host = 1; host <= HOSTS; host++) {
                if (random.nextInt(10) < (number == DEFAULT ? 3 : 6)) {
                    members.add("0x%016x=%s"
                            .formatted(
                                    guid(host),
                                    List.of("full", "limited", "limited", "both")
                                            .get(random.nextInt(4))));
                } else if (host == HOSTS && number != DEFAULT) {
                    hidden.add(number);
                }
            }
            if (!members.isEmpty() && (number != DEFAULT || random.nextInt(3) > 0)) {
                file.append("%s=0x%04x%s : %s;\n"
                        .formatted(
                                number == DEFAULT ? "Default" : "p" + number,
                                number,
                                flags,
                                String.join(", ", members)));
            }
        }
        return file.toString();
    }

    private static long guid(int host) {
        return 0x0002c90300100041L + 0x10L * host;
    }

    @Test
    void aHostThatIsTooSlowForTheBroadcastGroupIsFoundLiveAndInASnapshot() {
        Path saved = folder.resolve("fabric.json");
        try (Lab lab = new Lab(FABRIC, "--opensm=-P " + CASES.resolve("fast-broadcast.partitions"))) {
            assertThat(lab.scriptAt("H-0002c903001000c0", "join-broadcast").out())
                    .startsWith("refused");
            assertThat(lab.ibscope("reach", "n7:mlx5_0", "12").expect(1).out())
                    .contains("can talk by RDMA, but not by IPoIB", "n8 mlx4_0 runs at 56 Gb/s", "needs 100 Gb/s");
            lab.ibscope("snapshot", "--routes", saved).expect(0);
        }
        assertThat(Outcome.ibscope("check", "--only", "multicast", "--from", saved)
                        .expect(1)
                        .out())
                .contains("n8 mlx4_0 port 1: cannot join the IPoIB broadcast group of partition 0x7fff");
        assertThat(Outcome.ibscope("reach", "--from", saved, "n1", "n7")
                        .expect(0)
                        .out())
                .contains("leaf2 port 3")
                .doesNotContain("assumed");
    }

    @Test
    void noBroadcastGroupIsInfoAndStopsIpoib() {
        try (Lab lab = new Lab(FABRIC, "--opensm=-P " + CASES.resolve("no-broadcast.partitions"))) {
            assertThat(lab.scriptAt("H-0002c903001000b0", "join-broadcast").out())
                    .startsWith("refused");
            assertThat(lab.ibscope("check", "--only", "multicast", "--json")
                            .expect(0)
                            .out())
                    .contains("There is no IPoIB broadcast group in partition 0x7fff");
            assertThat(lab.ibscope("reach", "n6", "n7").expect(1).out()).contains("there is no IPoIB broadcast group");
        }
    }
}
