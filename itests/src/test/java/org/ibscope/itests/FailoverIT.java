package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real OpenSMs. The master on n1 keeps two tenants apart, and the standby on n5 has no partitions.conf. */
class FailoverIT {
    private static final Path CASES = Outcome.ROOT.resolve("itests/cases");
    private static final String N5 = "H-0002c90300100090";
    private static final String FAILOVER =
            "The master subnet manager is now on n5 mlx5_0 port 1. It was on n1 mlx5_0 port 1";

    private static final String TENANTS = "n[2-4] can now reach n[5-8]";

    @TempDir
    Path folder;

    @Test
    void diffAndEventsTellOfTheNewMasterAndOfTenantsThatCanNowReachEachOther() throws IOException {
        Path before = folder.resolve("before.json");
        Map<String, String> environment = new HashMap<>(Lab.ENVIRONMENT);
        environment.put("IBSCOPE_STATE", folder.resolve("state").toString());
        try (Lab lab = new Lab(
                CASES.resolve("one-older-host.topo"), "--opensm=-p 9 -P " + CASES.resolve("two-tenants.partitions"))) {
            lab.startStandby(N5);
            try (Background service = new Background(
                    environment,
                    Lab.FILES.resolve("iblab"),
                    "run",
                    Outcome.IBSCOPE,
                    "--timeout",
                    100,
                    "serve",
                    "--listen",
                    "127.0.0.1:0",
                    "--interval",
                    1)) {
                lab.ibscopeWith(environment, "snapshot", before).expect(0);
                service.await(
                        () -> service.text("metrics"),
                        text -> text.contains("node=\"n1 mlx5_0\",port=\"1\",value=\"master\""));
                lab.stopOpenSm();
                service.await(() -> service.text("api/v1/events"), text -> text.contains("partition-opened"));
                assertThat(lab.ibscopeWith(environment, "diff", before)
                                .expect(1)
                                .out())
                        .contains("drifted   " + FAILOVER, TENANTS)
                        .doesNotContain("standby");
                service.await(
                        () -> service.text("metrics"),
                        text -> text.contains("node=\"n5 mlx5_0\",port=\"1\",value=\"master\""));
            }
        }
        assertThat(Outcome.run(environment, Outcome.IBSCOPE, "events").expect(0).out())
                .containsOnlyOnce(FAILOVER)
                .containsOnlyOnce(TENANTS)
                .doesNotContain("standby-changed");
        assertThat(Outcome.run(environment, Outcome.IBSCOPE, "history", "n3")
                        .expect(0)
                        .out())
                .contains(FAILOVER, TENANTS);
    }
}
