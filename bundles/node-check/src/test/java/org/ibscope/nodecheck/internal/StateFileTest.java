package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ibscope.mad.pm.Counter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFileTest {
    @TempDir
    Path folder;

    @Test
    void theFirstFormatGivesTheCountsAndWhatWasActive() throws IOException {
        MadeUpHost host = new MadeUpHost(folder, 2);
        Files.writeString(host.file, """
                {"version":1,"ports":{"0x0000000000000100":{"LinkDownedCounter":4},"0x0000000000000101":{},"0x0000000000000999":{}}}""");
        Files.setLastModifiedTime(host.file, FileTime.from(host.now));
        host.get(0).count(Counter.LINK_DOWNED, 6);
        host.get(1).down();
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_1 port 1 is down; mlx5_0 port 1 counts LinkDownedCounter +2");
    }

    @Test
    void hostsThatShareAFolderKeepTheirOwnPorts() {
        MadeUpHost one = new MadeUpHost(folder, 3);
        MadeUpHost other = new MadeUpHost(folder, 1, 0x200);
        one.run();
        assertThat(other.run()).startsWith("IB OK");
        one.get(2).down();
        assertThat(one.run()).startsWith("IB FAULT");
        other.runAfter(Duration.ofDays(31));
        assertThat(one.file).content().doesNotContain("0x0000000000000100");
    }

    @Test
    void checkingSomeDevicesKeepsWhatIsKnownOfTheOthers() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.run();
        host.get(1).down();
        host.named = List.of("mlx5_0");
        host.forget = true;
        assertThat(host.run()).startsWith("IB OK");
        host.named = List.of();
        assertThat(host.run()).startsWith("IB FAULT");
    }

    @Test
    void aDamagedFileNeverEndsTheRun() throws IOException {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.run();
        byte[] whole = Files.readAllBytes(host.file);
        Files.write(host.file, Arrays.copyOf(whole, 40));
        assertThat(host.run()).startsWith("IB OK").contains("errors are counted from now on", "node-check.json");
        Random random = new Random(24);
        for (int trial = 0; trial < 200; trial++) {
            byte[] bytes = whole.clone();
            bytes[14 + random.nextInt(bytes.length - 14)] = (byte) "09x-\"{],.".charAt(random.nextInt(9));
            Files.write(host.file, bytes);
            assertThat(host.run()).startsWith("IB ");
        }
    }

    @Test
    void aLaterReleasesFileIsLeftAsItIs() throws IOException {
        MadeUpHost host = new MadeUpHost(folder, 1);
        Files.writeString(host.file, "{\"version\":3}");
        assertThatThrownBy(host::run).hasMessageContaining("a later release");
        assertThat(host.file).hasContent("{\"version\":3}");
    }
}
