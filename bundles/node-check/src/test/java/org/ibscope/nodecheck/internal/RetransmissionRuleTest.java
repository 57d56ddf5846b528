package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetransmissionRuleTest {
    private static final String TIMEOUTS = "local_ack_timeout_err";

    @Test
    void lostPacketsAreToldAndDrainOnlyBeyondTheUsersLimit(@TempDir Path folder) {
        MadeUpHost host = new MadeUpHost(folder, 1);
        assertThat(host.run("--threshold", TIMEOUTS + "=5")).startsWith("IB UNKNOWN");
        Map<String, Long> counters = host.get(0).transportErrors;
        counters.put(TIMEOUTS, 9000L);
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 4xNDR");
        counters.put(TIMEOUTS, 9056L);
        assertThat(host.run())
                .isEqualTo("IB OK: 1 port Active at 4xNDR (mlx5_0 port 1 counts local_ack_timeout_err +56)");
        counters.put(TIMEOUTS, 20_000L);
        assertThat(host.run()).startsWith("IB UNKNOWN").endsWith(TIMEOUTS + " +10944");
        counters.put(TIMEOUTS, 20_006L);
        assertThat(host.run("--threshold", TIMEOUTS + "=5"))
                .isEqualTo("IB FAULT: mlx5_0 port 1 counts local_ack_timeout_err +6");
    }
}
