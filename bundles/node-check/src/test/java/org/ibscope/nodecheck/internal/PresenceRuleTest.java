package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PresenceRuleTest {
    @TempDir
    Path folder;

    @Test
    void anEmptyPortAndAnEthernetCardAreNoFault() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.add().down();
        host.add().layer = "Ethernet";
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 4xNDR");
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 4xNDR");
        assertThat(host.run("--adapters", "2")).isEqualTo("IB FAULT: 1 of 2 ports Active: mlx5_1 port 1 is down");
        assertThat(host.run("--adapters", "3")).endsWith("mlx5_1 port 1 is down, mlx5_2 is in Ethernet mode");
    }

    @Test
    void aPortThatWasActiveFailsUntilItIsForgottenOrACountIsGiven() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.run();
        host.get(1).down();
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_1 port 1 is down");
        assertThat(host.run("--adapters", "1")).isEqualTo("IB OK: 1 port Active at 4xNDR (mlx5_1 port 1 is down)");
        host.boot = "second";
        assertThat(host.runAfter(Duration.ofDays(90))).isEqualTo("IB FAULT: mlx5_1 port 1 is down");
        host.forget = true;
        assertThat(host.run()).startsWith("IB OK");
        assertThat(host.run()).startsWith("IB OK");
    }

    @Test
    void aPortWithAModuleOrALinkIsExpectedAtTheFirstRun() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.add().down().holdsModule = true;
        host.add().state = PortInfo.INITIALIZE;
        assertThat(host.run())
                .startsWith("IB FAULT: mlx5_1 port 1 is down; mlx5_2 port 1 has a link, but no subnet manager");
    }

    @Test
    void anAdapterThatIsGoneIsMissedEvenIfAnotherTookItsName() {
        MadeUpHost host = new MadeUpHost(folder, 3);
        host.run();
        host.adapters.remove(1);
        assertThat(host.run()).isEqualTo("IB FAULT: the host has no mlx5_1");
        host.get(1).name = "mlx5_1";
        assertThat(host.run()).isEqualTo("IB FAULT: the port that was mlx5_1 port 1 is gone");
    }

    @Test
    void aReplacedCardTakesThePlaceOfTheOldOne() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.run();
        host.get(1).guid = 0x200;
        host.get(1).layer = "Ethernet";
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_1 is in Ethernet mode");
        host.get(1).down().layer = "InfiniBand";
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_1 port 1 is down");
        host.adapters.set(1, new MadeUpHost.Adapter("ibp9s0", 0x300));
        assertThat(host.run()).startsWith("IB OK: 2 ports");
    }

    @Test
    void eachNamedDeviceIsJudged() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.add().down();
        host.add().layer = "Ethernet";
        host.add().isReadable = false;
        host.named = List.of("mlx5_0", "mlx5_1", "mlx5_2", "mlx5_3", "mlx5_9");
        assertThat(host.run("--adapters", "1"))
                .isEqualTo(
                        "IB FAULT: mlx5_1 port 1 is down; mlx5_2 is in Ethernet mode; mlx5_3 cannot be read; see dmesg; the host has no mlx5_9");
        host.named = List.of("mlx5_0");
        assertThat(host.run()).startsWith("IB OK");
    }

    @Test
    void aDeviceThatCannotBeReadIsUnknownUnlessItWasActive() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.get(1).isReadable = false;
        assertThat(host.run()).isEqualTo("IB UNKNOWN: mlx5_1 cannot be read; see dmesg");
        host.get(1).isReadable = true;
        host.run();
        host.get(1).isReadable = false;
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_1 cannot be read; see dmesg");
    }

    @Test
    void aVirtualFunctionCountsOnlyInPlaceOfItsParent() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.add().virtualOf("mlx5_0");
        host.add().virtualOf("mlx5_0").down().guid = 0;
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 4xNDR");
        host.named = List.of("mlx5_0", "mlx5_1");
        assertThat(host.run("--adapters", "2")).startsWith("IB FAULT: 1 of 2");
        host.named = List.of("mlx5_1");
        assertThat(host.run()).startsWith("IB OK: 1 port");
        host.named = List.of();
        host.adapters.remove(1);
        assertThat(host.run()).startsWith("IB OK: 1 port");
    }

    @Test
    void aGuestsFunctionIsHealthyWithoutCountersButNotWithoutAGuid() {
        MadeUpHost host = new MadeUpHost(folder, 0);
        host.add().virtualOf(null);
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 4xNDR");
        host.get(0).guid = 0;
        assertThat(host.run()).isEqualTo("IB FAULT: 0 of 1 port Active: mlx5_0 port 1 has no GUID");
    }

    @Test
    void aBridgeDoesNotCountAndASplitPortCountsOnceByEitherName() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.add().isInFabric = false;
        MadeUpHost.Adapter half = host.add();
        half.name = "smi0";
        half.guid = host.get(0).guid;
        half.isInFabric = false;
        assertThat(host.run()).startsWith("IB OK: 1 port");
        host.named = List.of("smi0");
        assertThat(host.run()).startsWith("IB OK: 1 port");
        host.named = List.of("smi0", "mlx5_0");
        assertThat(host.run()).startsWith("IB OK: 1 port");
    }

    @Test
    void aHostWithNoAdapterPassesOnlyIfNoneIsExpected() {
        MadeUpHost host = new MadeUpHost(folder, 0);
        assertThat(host.run()).isEqualTo("IB FAULT: 0 of 1 port Active, and the host has no others");
        assertThat(host.run("--adapters", "0")).isEqualTo("IB OK: 0 ports Active");
    }
}
