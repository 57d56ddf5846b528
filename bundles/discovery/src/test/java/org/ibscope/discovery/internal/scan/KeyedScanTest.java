package org.ibscope.discovery.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.SessionOptions;
import org.ibscope.sim.internal.KeyFolder;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedScanTest {
    private static Fabric scan(SimFixture sim, SessionOptions options) {
        return Scan.run(sim.open(options), ScanPlan.whole(false, status -> {}), List.of(), false);
    }

    @Test
    void findsAllOfAFabricThatHasAKeyForEachPort(@TempDir Path folder) throws IOException {
        Fabric model = SimFixture.fabric("h1:1-s1:1 s1:2-h2:1 s1:5-s3:1 s2:5-s3:2 s2:2-h2:2 s2:3-r1:1 s2:8-s2:9");
        try (SimFixture sim = new SimFixture(model)) {
            KeyFolder.harden(sim, folder);
            assertThatThrownBy(() -> scan(sim, SessionOptions.DEFAULT)).hasMessageContaining("--keys");
            Fabric found = scan(sim, SessionOptions.DEFAULT.withKeys(folder));
            assertThat(found.gaps()).isEmpty();
            assertThat(found.links()).hasSameSizeAs(model.links());
        }
    }
}
