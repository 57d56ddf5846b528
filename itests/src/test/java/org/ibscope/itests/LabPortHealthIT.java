package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The faults that ibadaptive plants in ports, masks and groups. */
class LabPortHealthIT {
    @Test
    void aPortThatSaysItIsAnAggregationNodeIsNoHost(@TempDir Path folder) throws IOException {
        // The models that sit in hosts are not asked.
        String mixed = Files.readString(Lab.FILES.resolve("mixed.topo"));
        Path topology =
                Files.writeString(folder.resolve("unknown.topo"), mixed.replace("devid=0x1017", "devid=0xcf0a"));
        try (Lab lab = new Lab(topology)) {
            lab.script("ibadaptive", "fit");
            lab.script("ibadaptive", "special", 12, 1, "aggregation");
            Path saved = folder.resolve("saved.json");
            lab.ibscope("snapshot", saved).expect(0);
            assertThat(InProcess.ibscope("impact", "--from", saved, "leaf0").out())
                    .contains("node03")
                    .doesNotContain("node01");
        }
    }

    @Test
    void eachFaultGivesOneFinding(@TempDir Path folder) {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            lab.script("ibadaptive", "fit");
            lab.script("ibadaptive", "unhealthy", 3, 2, 2);
            lab.script("ibadaptive", "off", 4);
            lab.script("ibadaptive", "sl-mask", 2, 15);
            lab.script("ibadaptive", "sl-mask", 15, 1);
            lab.script("ibadaptive", "drop-port", 3, 17, 34);
            Path saved = folder.resolve("saved.json");
            lab.ibscope("snapshot", "--routes", saved).expect(0);
            Outcome outcome = lab.ibscope(
                            "check", "--from", saved, "--routes", "--only", "unhealthy-port,adaptive-routing", "--json")
                    .expect(1);
            String leaf = " MF0;leaf0:MSB7800/U1:";
            assertThat(outcome.findings())
                    .containsExactlyInAnyOrder(
                            "unhealthy-port" + leaf + "2 node01:1",
                            "adaptive-routing leaf1:0",
                            "adaptive-routing spine1:0",
                            "adaptive-routing node03:1",
                            "adaptive-routing spine0:2" + leaf + "34");
            assertThat(outcome.out()).contains("credit watchdog", "leaves port 34 out of group", "SL 0-3");
        }
    }
}
