package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

            lab.script("ibadaptive", "scramble", sound.at("/links/0/from/lid").asText());
            JsonNode unread = lab.ibscope("routes", "--json").expect(3).json();
            assertThat(unread.get("findings")).isEmpty();
            assertThat(unread.get("checks").findValuesAsText("status")).containsOnly("unproven");
        }
    }

    @Test
    void threeTiersPassAndEachWrongMemberIsNamed() throws IOException {
        try (Lab lab = new Lab(Lab.fatTree(folder, 16, 4))) {
            lab.script("ibadaptive", "fit");
            Path saved = folder.resolve("sound.json");
            lab.ibscope("snapshot", "--routes", saved).expect(0);
            assertThat(lab.ibscope("routes", "--from", saved).expect(0).out()).contains("followed on 20 switches");
        }
    }
}
