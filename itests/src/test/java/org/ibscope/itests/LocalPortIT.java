package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real libibumad on a made-up /sys/class, in a mount namespace. */
class LocalPortIT {
    private static final Path MOCK = Lab.FILES.resolve("sysfs-mock");

    @BeforeAll
    static void requireNamespace() {
        Lab.require("ldconfig -p | grep libibumad.so.3", "this test needs: apt-get install libibumad3");
        // Not required with the lab: a container or a user other than root may not mount.
        boolean possible = Outcome.run(Map.of(), MOCK, "ok", "true").status() == 0;
        if (!possible) {
            System.err.println("Skipping a test: 'unshare -m' and mount are not allowed here");
        }
        assumeTrue(possible);
    }

    @Test
    void ibstatNamesAnAdapterThatItCannotReadAndListsTheOthers() {
        Outcome outcome =
                Outcome.run(Map.of(), MOCK, "broken", Outcome.IBSCOPE, "ibstat").expect(255);
        assertThat(outcome.out()).contains("CA 'mlx5_0'", "CA 'mlx5_2'").doesNotContain("mlx5_1");
        assertThat(outcome.err()).contains("Cannot read mlx5_1");
    }

    /** An empty /dev/infiniband keeps it from a real adapter, so the message about the missing file tells which port was taken. */
    @ParameterizedTest
    @ValueSource(strings = {"zero", "bridge"})
    void theDefaultPortIsOneThatLeadsToAFabric(String firstAdapter) {
        String script = "[ ! -d /dev/infiniband ] || mount -t tmpfs none /dev/infiniband && exec \"$0\" check";
        assertThat(Outcome.run(Map.of(), MOCK, firstAdapter, "sh", "-c", script, Outcome.IBSCOPE)
                        .expect(3)
                        .err())
                .contains("Cannot open mlx5_1 port 1");
    }

    @Test
    void anUnloadedModuleIsNamed() {
        assertThat(Outcome.run(Map.of(), MOCK, "no-umad", Outcome.IBSCOPE, "check")
                        .expect(3)
                        .err())
                .contains("modprobe ib_umad");
    }

    /** As in a container that was given one device. That is a plain file here, so each command fails and names its port. */
    @Test
    void theDefaultPortIsOneThatTheUserMayOpenButForTheCompatTools() {
        assertThat(Outcome.run(Map.of(), MOCK, "last-device", Outcome.IBSCOPE, "topology")
                        .err())
                .contains("mlx5_2 port 1");
        assertThat(Outcome.run(Map.of(), MOCK, "last-device", Outcome.IBSCOPE, "smpquery", "-D", "nodeinfo", 0)
                        .err())
                .contains("mlx5_0 port 1");
    }
}
