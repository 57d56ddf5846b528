package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The trial of explain --log and --pairs that docs/testing.md reports. Half of the faults are logs, with no history, of a
 * dead host cable or leaf: a host has 2 to 4 partners, and each error is logged with a chance of 70%. Half are the planned
 * pairs, slowed by 20% or more at a host cable, a leaf or, under static routes, an uplink. A tie counts as wrong. Nothing
 * was tuned on this seed.
 */
class PlantedFaultsIT {
    private static final List<RailPod> PODS =
            List.of(new RailPod(2, 4, 2), new RailPod(2, 4, 8), new RailPod(3, 4, 4), new RailPod(4, 8, 2));
    private static final int FAULTS_IN_POD = 50, HEALTHY_IN_POD = 4;
    private static final Pattern HOP = Pattern.compile("\"([^\"]+)\"");
    private static final List<String> COMPLETIONS = List.of(
            "NET/IB : Got completion from peer %s<4711> with error %d, opcode 0, len 0, vendor err 129 (Send)",
            "NET/IB: Got completion from peer %s<4711> with status=%d opcode=0 len=0 vendor err 129 (Recv) hca mlx5_%d",
            "NET/IB: Got completion from peer %s<4711> with status=IBV_WC_ERR(%d) opcode=IBV_WC_SEND(0) vendor_err=129  hca mlx5_%d");

    /** A switch, or the two ends of a cable. Nothing is at fault if there are no nodes. */
    private record Fault(List<String> nodes) {
        boolean isOn(List<String> path) {
            return !nodes.isEmpty()
                    && (Collections.indexOfSubList(path, nodes) >= 0
                            || Collections.indexOfSubList(path, List.of(nodes.get(nodes.size() - 1), nodes.get(0)))
                                    >= 0);
        }

        /** A suspect that is one of several, or a cable in place of its switch, is wrong. The host is right if the log names no adapter. */
        boolean isNamedBy(String message) {
            String place = message.split(": ", 2)[0];
            if (message.contains("does not say which of its adapters") && !message.contains("cannot tell")) {
                return nodes.get(nodes.size() - 1).startsWith(place + " ");
            }
            return !place.startsWith("One of")
                    && !message.contains("cannot tell")
                    && place.contains("<->") == (nodes.size() == 2)
                    && nodes.stream().allMatch(place::contains);
        }
    }

    private final Random random = new Random(7341);

    @TempDir
    Path folder;

    @Test
    void theFirstSuspectIsRightInNineteenOfTwentyAndAHealthyRunHasNone() throws IOException {
        List<String> wrong = new ArrayList<>();
        for (RailPod pod : PODS) {
            Path topology = Files.writeString(folder.resolve("pod.topo"), pod.topology());
            // A topology file has no tables, so its paths are all the shortest, as under adaptive routing.
            String plan = "pairs --from %s --nodes \"gpu[001-%03d]\" > %s.csv";
            shell(
                    topology,
                    List.of(
                            "snapshot --routes static.json",
                            plan.formatted("static.json", pod.hosts(), "static"),
                            plan.formatted("pod.topo", pod.hosts(), "adaptive")));
            List<List<String>> routed = routes(topology),
                    adaptive =
                            planned("adaptive").stream()
                                    .map(ends -> List.of(
                                            ends.get(0),
                                            leaf(pod, ends.get(0)),
                                            "any spine",
                                            leaf(pod, ends.get(1)),
                                            ends.get(1)))
                                    .toList();
            List<Fault> faults = new ArrayList<>();
            List<String> commands = new ArrayList<>();
            for (int run = 0; run < FAULTS_IN_POD + HEALTHY_IN_POD; run++) {
                int host = random.nextInt(pod.hosts()), rail = random.nextInt(pod.rails()), part = random.nextInt(5);
                boolean isLog = run % 2 == 0, isStatic = run % 4 == 1;
                String leaf = pod.leaf(host, rail);
                Fault fault = new Fault(
                        run >= FAULTS_IN_POD
                                ? List.of()
                                : part == 0
                                        ? List.of(leaf)
                                        : part <= 2 && isStatic
                                                ? List.of(leaf, RailPod.spine(random.nextInt(pod.hostsInUnit())))
                                                : List.of(leaf, RailPod.adapter(host, rail)));
                faults.add(fault);
                Files.write(
                        folder.resolve("in" + run),
                        isLog ? log(pod, rail, fault) : results(isStatic ? routed : adaptive, fault));
                commands.add("explain --json --from %s %s in%d > out%3$d"
                        .formatted(isStatic ? "static.json" : "pod.topo", isLog ? "--log" : "--pairs", run));
            }
            shell(topology, commands);
            for (int run = 0; run < faults.size(); run++) {
                JsonNode said =
                        new ObjectMapper().readTree(folder.resolve("out" + run).toFile());
                Files.delete(folder.resolve("out" + run));
                String first = said.at("/suspects/0/message").asText();
                assertThat(said.has(run % 2 == 0 ? "log" : "pairs")).isTrue();
                if (run >= FAULTS_IN_POD) {
                    assertThat(first).as("a healthy run").isEmpty();
                } else if (!faults.get(run).isNamedBy(first)) {
                    wrong.add(pod + ", run " + run + ", " + faults.get(run) + ": " + first);
                }
            }
        }
        int planted = PODS.size() * FAULTS_IN_POD;
        System.out.println(
                "Right in " + (planted - wrong.size()) + " of " + planted + ". Wrong:\n" + String.join("\n", wrong));
        assertThat(wrong).hasSizeLessThanOrEqualTo(planted / 20);
    }

    private void shell(Path topology, List<String> commands) {
        Outcome outcome = InProcess.ibscopeIn(folder, "--sim", topology, "shell", "-c", String.join("; ", commands));
        assertThat(outcome.status()).as(outcome.err()).isNotEqualTo(2);
    }

    private static String leaf(RailPod pod, String adapter) {
        return pod.leaf(Integer.parseInt(adapter.substring(3, 6)) - 1, Integer.parseInt(adapter.substring(12)));
    }

    private List<List<String>> planned(String routing) throws IOException {
        return Files.readAllLines(folder.resolve(routing + ".csv")).stream()
                .skip(2)
                .map(row -> List.of(row.replace(':', ' ').split(",", -1)).subList(1, 3))
                .toList();
    }

    /** For each planned pair, the nodes that ibtracert passes on the way back, and then on the way there. */
    private List<List<String>> routes(Path topology) throws IOException {
        Path ports = Files.write(
                folder.resolve("ports"),
                planned("static").stream()
                        .map(ends -> "%1$s %2$s\n%2$s %1$s"
                                .formatted(
                                        ends.get(0).replace(' ', ':'),
                                        ends.get(1).replace(' ', ':')))
                        .toList());
        List<List<String>> ways = Pattern.compile("(?m)^To .*")
                .splitAsStream(InProcess.ibscope("--sim", topology, "ibtracert", "--ports-file", ports)
                        .out()
                        .strip())
                .map(trace ->
                        HOP.matcher(trace).results().map(hop -> hop.group(1)).toList())
                .filter(way -> !way.isEmpty())
                .toList();
        assertThat(ways).hasSize(2 * planned("static").size());
        return IntStream.range(0, ways.size() / 2)
                .mapToObj(pair -> {
                    List<String> back = new ArrayList<>(ways.get(2 * pair + 1));
                    Collections.reverse(back);
                    back.addAll(ways.get(2 * pair));
                    return back;
                })
                .toList();
    }

    /** Good pairs vary by 4%. A fault slows those that pass it by 20% or more. */
    private List<String> results(List<List<String>> paths, Fault fault) {
        List<String> rows = new ArrayList<>(List.of("client,server,Gb/s"));
        for (List<String> path : paths) {
            rows.add(String.format(
                    Locale.ROOT,
                    "%s,%s,%.1f",
                    path.get(0).replace(' ', ':'),
                    path.get(path.size() - 1).replace(' ', ':'),
                    random.nextDouble(376, 392) * (fault.isOn(path) ? random.nextDouble(0.8) : 1)));
        }
        return rows;
    }

    /**
     * Each host talks on its rail to its neighbours in a ring, and in most jobs to one or two more. The launcher kills some ranks
     * before they report. In half of NCCL's logs the links go down, which their hosts may report too.
     */
    private List<String> log(RailPod pod, int rail, Fault fault) {
        boolean isUcx = random.nextInt(3) == 0, goesDown = !isUcx && random.nextBoolean();
        // Releases that name no adapter cannot name a cable, unless they report the port.
        String shape = COMPLETIONS.get(goesDown ? random.nextInt(3) : 1 + random.nextInt(2));
        String label = List.of("", "%2d: ", "[rank%d]:").get(random.nextInt(3));
        int hosts = pod.hosts();
        List<Integer> steps = List.of(
                        List.of(1, hosts - 1), List.of(1, hosts - 1, hosts / 2), List.of(1, hosts - 1, 3, hosts - 3))
                .get(random.nextInt(3));
        List<String> lines = new ArrayList<>();
        for (int host = 0; host < hosts; host++) {
            String nccl = label.formatted(host) + RailPod.host(host) + ":71:88 [0] ",
                    warn = nccl + "net_ib.cc:1698 NCCL WARN ";
            String ucx = label.formatted(host) + "[" + RailPod.host(host) + ":71:0:71] ib_mlx5_log.c:177  ";
            boolean isHit = fault.isOn(List.of(RailPod.adapter(host, rail), pod.leaf(host, rail)));
            lines.add(nccl + "NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [RO]; OOB eth0:192.0.2." + host + "<0>");
            lines.add(warn + shape.formatted("192.0.2." + random.nextInt(hosts), 5, random.nextInt(pod.rails())));
            if (isHit && goesDown && reports()) {
                lines.add(warn + "NET/IB : mlx5_" + rail + ":1 Got async event : port error");
            }
            for (int step : steps) {
                int peer = (host + step) % hosts;
                if ((isHit || fault.isOn(List.of(RailPod.adapter(peer, rail), pod.leaf(peer, rail)))) && reports()) {
                    lines.add(
                            isUcx
                                    ? ucx + "Transport retry count exceeded on mlx5_" + rail
                                            + ":1/IB (synd 0x15 vend 0x81 hw_synd 0/0)\n" + ucx
                                            + "DCI QP 0x90c4 wqe[27]: SEND s-e [rqpn 0x7712 rlid " + pod.lid(peer, rail)
                                            + "]"
                                    : warn + shape.formatted("192.0.2." + peer, 12, rail));
                }
            }
        }
        Collections.shuffle(lines, random);
        return lines;
    }

    private boolean reports() {
        return random.nextDouble() < 0.7;
    }
}
