package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionRuleTest {
    @TempDir
    Path folder;

    @Test
    void theTopBitAsksForFullMembership() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.get(0).pKeys = List.of(0x7fff, 0x8001);
        host.get(1).pKeys = List.of(0x7fff, 0x0001, 0);
        assertThat(host.run("--expect-pkey", "0x1,0x7fff")).startsWith("IB OK");
        assertThat(host.run("--expect-pkey", "0x8001"))
                .isEqualTo("IB FAULT: mlx5_1 port 1 is only a limited member of partition 0x8001");
        assertThat(host.run("--expect-pkey", "0x2")).startsWith("IB FAULT: mlx5_0 port 1 lacks partition 0x0002");
        host.get(1).pKeys = List.of();
        assertThat(host.run("--expect-pkey", "0x8001")).startsWith("IB UNKNOWN");
    }

    @Test
    void aKeyThatIsAmbiguousOrInvalidIsRefused() {
        Stream.of("8001", "0x8000", "0x0", "0x18001", "")
                .forEach(text ->
                        assertThatThrownBy(() -> PartitionRule.parseKey(text)).isInstanceOf(InputException.class));
    }
}
