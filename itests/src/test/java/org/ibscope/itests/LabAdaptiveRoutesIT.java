package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The analysis of routes on the adaptive tables that the lab plants. */
class LabAdaptiveRoutesIT {
    @TempDir
    Path folder;

    @Test
    void twoTiersPassAndAScrambledSwitchIsUnproven() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 32, 8))) {
            lab.script("ibadaptive", "fit");
            JsonNode sound = lab.ibscope("routes", "--json").expect(0).json();
            assertThat(sound.get("covered").toString()).contains("Adaptive routing was followed on 12 switches");
            assertThat(sound.get("links").findValuesAsText("pairs")).containsOnly("28");

            lab.script(
                    "ibadaptive", "scramble", lid(lab.ibscope("ibnetdiscover").out(), "leaf0001"));
            JsonNode unread = lab.ibscope("routes", "--json").expect(3).json();
            assertThat(unread.get("findings")).isEmpty();
            assertThat(unread.get("checks").findValuesAsText("status")).containsOnly("unproven");
        }
    }

    @Test
    void threeTiersPassAndEachWrongMemberIsNamed() throws IOException, InterruptedException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 4))) {
            lab.script("ibadaptive", "fit");
            String nodes = lab.ibscope("ibnetdiscover").out();
            Path saved = folder.resolve("sound.json");
            lab.ibscope("snapshot", "--routes", saved).expect(0);
            assertThat(lab.ibscope("routes", "--from", saved).expect(0).out()).contains("followed on 20 switches");
            assertThat(lab
                            .ibscope("routes", "--from", saved, "--between", "node00000", "node00010", "--json")
                            .expect(0)
                            .json()
                            .get("switches")
                            .findValues("cables")
                            .stream()
                            .mapToInt(JsonNode::size)
                            .sum())
                    .isEqualTo(lab.script("ibadaptive", "cables", lid(nodes, "node00000"), lid(nodes, "node00010"))
                                    .out()
                                    .lines()
                                    .count()
                            - 1);

            lab.console("Unlink \"S-b8599f0300000120\"[3]");
            lab.reloadOpenSm();
            lab.script("ibadaptive", "fit");
            lab.script("ibadaptive", "add-port", lid(nodes, "leaf0003"), lid(nodes, "node00000"), 3);
            lab.script("ibadaptive", "add-port", lid(nodes, "leaf0005"), lid(nodes, "node00004"), 1);
            lab.script("ibadaptive", "add-port", lid(nodes, "core0000"), lid(nodes, "node00000"), 3);
            JsonNode found = lab.ibscope("check", "--routes", "--only", "routing", "--json")
                    .expect(1)
                    .json();
            assertThat(found.get("findings").findValuesAsText("message"))
                    .satisfiesExactlyInAnyOrder(
                            each -> assertThat(each)
                                    .matches("leaf0003 port 3: is in adaptive group \\d, but is down.*"),
                            each -> assertThat(each)
                                    .matches("leaf0005 port 1: is in adaptive group \\d, but leads away.*"),
                            each -> assertThat(each)
                                    .matches("core0000 port 3: is in adaptive group \\d, .* up after down.*"));
        }
    }

    private static String lid(String ibnetdiscover, String name) {
        Matcher found = Pattern.compile("\"" + name + "[^\"]*\" lid (\\d+)").matcher(ibnetdiscover);
        assertThat(found.find()).as(name).isTrue();
        return found.group(1);
    }
}
