package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What impact predicts, against what OpenSM then routes. */
class LabImpactIT {
    @TempDir
    Path folder;

    @Test
    void theHostsCutOffAreThoseThatOpenSmCannotRouteTo() throws Exception {
        Random random = new Random(18);
        Path topology = Lab.fatTree(folder, 24, 8);
        Path roots = Files.write(
                folder.resolve("roots"),
                Pattern.compile("(?m)^Switch.*\"S-(\\w+)\".*spine")
                        .matcher(Files.readString(topology))
                        .results()
                        .map(root -> "0x" + root.group(1))
                        .toList());
        try (Lab lab = new Lab(topology, "--opensm=-R updn -a " + roots)) {
            JsonNode whole = lab.ibscope("topology", "--json").json();
            Path saved = Files.writeString(folder.resolve("whole.json"), whole.toString());
            List<JsonNode> ends = whole.get("links")
                    .valueStream()
                    .flatMap(link -> Stream.of(link.get("a"), link.get("b")))
                    .toList();
            Map<String, String> hostLids = ends.stream()
                    .filter(end -> end.get("description").asText().startsWith("node"))
                    .collect(Collectors.toMap(
                            end -> end.get("guid").asText(),
                            end -> end.get("lid").asText()));
            // This host's own leaf stays whole, since the judge looks from there.
            List<JsonNode> leafPorts = ends.stream()
                    .filter(end -> end.get("description").asText().matches("leaf000[0-4]"))
                    .toList();
            int cut = 0;
            for (int round = 0; round < 4; round++) {
                String spine = "spine00-0" + random.nextInt(4), leaf = "leaf000" + random.nextInt(5);
                List<JsonNode> cables = leafPorts.stream()
                        .filter(end -> random.nextInt(10)
                                < (end.get("description").asText().equals(leaf)
                                                && end.get("port").asInt() > 4
                                        ? 8
                                        : 1))
                        .toList();
                List<Object> words = new ArrayList<>(List.of("impact", "--json", "--from", saved, spine));
                cables.forEach(
                        end -> words.addAll(List.of(end.get("description").asText(), end.get("port"))));
                List<String> predicted =
                        InProcess.ibscope(words.toArray()).json().get("cutOff").findValuesAsText("guid");
                List<String> out = Stream.concat(
                                cables.stream(),
                                ends.stream()
                                        .filter(end ->
                                                end.get("description").asText().equals(spine)))
                        .map(end -> "\"S-" + end.get("guid").asText().substring(2) + "\"[" + end.get("port") + "]")
                        .toList();
                out.forEach(port -> lab.console("Unlink " + port));
                awaitUnrouted(lab, hostLids, predicted);
                cut += predicted.size();
                out.forEach(port -> lab.console("ReLink " + port));
                awaitUnrouted(lab, hostLids, List.of());
            }
            assertThat(cut).isGreaterThan(8);
        }
    }

    /** A host has a route if the C smpquery reaches it by its LID. OpenSM needs a moment to reroute. */
    private static void awaitUnrouted(Lab lab, Map<String, String> lids, List<String> expected) {
        Set<String> wanted = expected.stream().map(lids::get).collect(Collectors.toSet());
        Set<String> unrouted;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        do {
            unrouted = Set.copyOf(lab.script(
                            "iblab",
                            "run",
                            "sh",
                            "-c",
                            // The lab's client can hang while OpenSM reroutes. That answer matches nothing, so it is
                            // asked again.
                            "for lid in $0; do timeout -s KILL 10 smpquery -t 20 nodeinfo $lid >/dev/null 2>&1; case $? in 0) ;; 137) echo hung; exit;; *) echo $lid;; esac; done",
                            String.join(" ", lids.values()))
                    .out()
                    .lines()
                    .toList());
        } while (!unrouted.equals(wanted) && System.nanoTime() < deadline);
        assertThat(unrouted).isEqualTo(wanted);
    }
}
