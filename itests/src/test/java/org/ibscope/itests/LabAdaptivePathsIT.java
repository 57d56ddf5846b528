package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cables that explain finds between two hosts, against those that ibadaptive has planted. */
class LabAdaptivePathsIT {
    private static final int PAIRS = 5;

    private record Host(String name, int lid, int leafLid) {}

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} tiers")
    @CsvSource({"two, 24, 8", "three, 27, 6"})
    void thePathsAreThoseOfThePlantedGroups(String tiers, int size, int radix) throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, size, radix))) {
            lab.script("ibadaptive", "fit");
            List<Host> hosts = hosts(lab);
            Collections.shuffle(hosts, new Random(27));
            hosts = hosts.subList(0, 2 * PAIRS);
            List<Set<String>> whole = compare(lab, hosts);

            // A cable counts while either direction takes it, so both ends of a pair change.
            int lastUplink = radix;
            lab.script("ibadaptive", "off", hosts.get(0).leafLid);
            lab.script("ibadaptive", "off", hosts.get(1).leafLid);
            lab.script("ibadaptive", "drop-port", hosts.get(2).leafLid, hosts.get(3).lid, lastUplink);
            lab.script("ibadaptive", "drop-port", hosts.get(3).leafLid, hosts.get(2).lid, lastUplink);
            List<Set<String>> narrowed = compare(lab, hosts);
            assertThat(narrowed.get(0)).hasSizeLessThan(whole.get(0).size());
            assertThat(narrowed.get(1)).hasSizeLessThan(whole.get(1).size());
        }
    }

    private static List<Host> hosts(Lab lab) {
        return lab.ibscope("topology", "--json")
                .json()
                .get("links")
                .valueStream()
                .filter(link -> link.at("/b/description").asText().startsWith("node"))
                .map(link -> new Host(
                        link.at("/b/description").asText().split(" ")[0],
                        link.at("/b/lid").asInt(),
                        link.at("/a/lid").asInt()))
                .sorted(Comparator.comparing(Host::name))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Takes the hosts two by two. Returns each pair's cables. */
    private static List<Set<String>> compare(Lab lab, List<Host> hosts) throws IOException {
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < hosts.size(); i += 2) {
            script.append("explain --json --only link-width --window 0.01 --nodes %s,%s; "
                    .formatted(hosts.get(i).name, hosts.get(i + 1).name));
        }
        List<JsonNode> answers = new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(lab.ibscope("shell", "-c", script).out())
                .readAll();
        assertThat(answers).hasSize(PAIRS);
        assertThat(answers)
                .anyMatch(answer -> answer.at("/paths/basis").asText().equals("adaptive"));
        List<Set<String>> found = new ArrayList<>();
        for (int i = 0; i < PAIRS; i++) {
            Host a = hosts.get(2 * i), b = hosts.get(2 * i + 1);
            found.add(answers.get(i)
                    .at("/paths/cables")
                    .valueStream()
                    .map(cable -> cable(cable.get("ports")
                            .valueStream()
                            .map(end -> end.get("guid").asText() + " " + end.get("port"))))
                    .collect(Collectors.toSet()));
            assertThat(found.get(i))
                    .as("%s and %s", a, b)
                    .isEqualTo(Stream.concat(planted(lab, a, b), planted(lab, b, a))
                            .collect(Collectors.toSet()));
        }
        return found;
    }

    private static Stream<String> planted(Lab lab, Host from, Host to) {
        return lab.script("ibadaptive", "cables", from.lid, to.lid)
                .out()
                .lines()
                .map(line -> cable(Stream.of(line.split(" (?=0x)"))));
    }

    private static String cable(Stream<String> ends) {
        return ends.sorted().collect(Collectors.joining(" - "));
    }
}
