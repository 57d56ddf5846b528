package org.ibscope.subnet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.Subnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubnetStoreTest {
    private static final LocalPort FIRST = port("mlx5_0", 1), SECOND = port("mlx5_1", 1);

    @TempDir
    Path state;

    private SubnetStore store() {
        return new SubnetStore(state);
    }

    static LocalPort port(String device, int number) {
        return new LocalPort(
                device,
                number,
                "InfiniBand",
                4,
                5,
                100,
                false,
                new Lid(1),
                0,
                new Lid(1),
                0,
                0,
                Gid.parse("fe80::1"),
                List.of(),
                null);
    }

    /** One switch, with hosts whose port {@code hostPort} is cabled. */
    private static Fabric star(int hub, int hostPort, int... hosts) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(hub), NodeType.SWITCH, 36);
        for (int i = 0; i < hosts.length; i++) {
            fabric.node(new Guid(hosts[i]), NodeType.CA, 2).port(3 - hostPort);
            fabric.connect(new PortId(new Guid(hub), i + 1), new PortId(new Guid(hosts[i]), hostPort));
        }
        return fabric.build();
    }

    @Test
    void askingWritesNothingAndGivesWhatRememberingWill() {
        Subnet asked = store().of(star(100, 1, 1, 2, 3), FIRST);
        assertThat(state).isEmptyDirectory();
        assertThat(asked.name()).isEqualTo("mlx5_0");
        assertThat(store().remember(star(100, 1, 1, 2, 3), FIRST)).isEqualTo(asked);
        assertThat(store().known()).containsExactly(asked);
    }

    @Test
    void aSubnetStaysItselfThroughAnotherPortAnotherSwitchAShortScanAndGrowth() {
        Subnet first = store().remember(star(100, 1, 1, 2, 3), FIRST);
        for (Fabric later :
                List.of(star(101, 1, 1, 2, 3), star(101, 1), star(101, 1, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11))) {
            assertThat(store().remember(later, SECOND).folder()).isEqualTo(first.folder());
        }
        assertThat(store().known()).singleElement().satisfies(only -> {
            assertThat(only.name()).isEqualTo("mlx5_0");
            assertThat(only.localPorts()).hasToString("[mlx5_1 port 1, mlx5_0 port 1]");
        });
    }

    @Test
    void aHostThatIsMovedToAnotherSubnetTakesOnlyItsPortAlong() {
        Subnet old = store().remember(star(100, 1, 1, 2, 3), FIRST);
        Subnet other = store().remember(star(200, 1, 1, 12, 13), FIRST);
        assertThat(other.name()).isEqualTo("mlx5_0-2");
        assertThat(store().known())
                .filteredOn(each -> each.isReachedBy("mlx5_0", 0))
                .containsExactly(other);
        assertThat(store().of(star(100, 1, 2, 3)).id()).isEqualTo(old.id());
    }

    @Test
    void theTwoPortsOfTheSameAdaptersAreTwoSubnets() {
        store().remember(star(100, 1, 1, 2, 3), FIRST);
        store().remember(star(200, 2, 1, 2, 3), port("mlx5_0", 2));
        assertThat(store().known()).extracting(Subnet::name).containsExactly("mlx5_0", "mlx5_0-port2");
    }

    @Test
    void twoSubnetsThatWereJoinedForAWhileAreThemselvesAgain() {
        Subnet small = store().remember(star(100, 1, 1, 2), FIRST);
        Subnet large = store().remember(star(200, 1, 11, 12, 13, 14), SECOND);
        Fabric joined = star(200, 1, 1, 2, 11, 12, 13, 14);
        assertThat(store().remember(joined, FIRST)).isEqualTo(small);
        assertThat(store().remember(joined, SECOND)).isEqualTo(large);
        assertThat(store().known()).containsExactly(small, large);
    }

    @Test
    void aPortThatWasFirstSeenWithoutALinkJoinsTheSubnetThatItIsPluggedInto() {
        FabricBuilder alone = new FabricBuilder();
        alone.node(new Guid(1), NodeType.CA, 1).port(1);
        store().remember(alone.origin(new PortId(new Guid(1), 1)).build(), FIRST);
        Subnet real = store().remember(star(100, 1, 2, 3), SECOND);
        assertThat(store().remember(star(100, 1, 1, 2, 3), FIRST).id()).isEqualTo(real.id());
        assertThat(store().of(alone.build(), FIRST).id()).isEqualTo(real.id());
    }

    @Test
    void aSubnetWhoseOwnFileIsDamagedKeepsItsFolder() throws IOException {
        Subnet first = store().remember(star(100, 1, 1, 2), FIRST);
        Files.writeString(first.folder().resolve("subnet.json"), "{");
        assertThat(store().known()).extracting(Subnet::folder).containsExactly(first.folder());
        assertThat(SubnetFile.damage(store().known().get(0)).orElseThrow()).contains("subnet.json, line 1");
        assertThat(store().remember(star(100, 1, 1, 2), FIRST)).isEqualTo(first);
        assertThat(SubnetFile.damage(store().known().get(0))).isEmpty();
    }

    @Test
    void aSecondServiceIsRefusedAndToldOfTheFirst() {
        try (LockFile first = store().claim(text -> {}).orElseThrow()) {
            first.sign("process 7");
            assertThatThrownBy(() -> store().claim(text -> {})).hasMessageContaining("(process 7)");
        }
    }

    @Test
    void writersAtOnceMakeOneSubnet() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(i -> store().remember(star(100 + i, 1, 1, 2, 3), FIRST)
                                .id())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aNameIsKeptAndMustBePlainAndUnique() {
        Subnet first = store().remember(star(100, 1, 1, 2), FIRST);
        store().remember(star(200, 1, 11, 12), SECOND);
        store().rename("mlx5_0", "compute");
        assertThat(store().remember(star(100, 1, 1, 2), FIRST))
                .extracting(Subnet::name, Subnet::folder)
                .containsExactly("compute", first.folder());
        assertThatThrownBy(() -> store().rename("mlx5_1", "Compute")).hasMessageContaining("another subnet");
        assertThatThrownBy(() -> store().rename("mlx5_1", "a\"b")).hasMessageContaining("cannot be a subnet's name");
        assertThatThrownBy(() -> store().rename("mlx5_0", "x")).hasMessageContaining("compute and mlx5_1");
    }

    @Test
    void aSubnetWhoseAdapterIsGoneIsLostUnlessItIsSeenOrLeftOut() {
        Fabric compute = star(100, 1, 1, 2), storage = star(200, 1, 11, 12);
        store().remember(compute, FIRST);
        Subnet second = store().remember(storage, SECOND);
        SubnetPorts left = new SubnetPorts(List.of(FIRST), SessionOptions.DEFAULT);
        assertThat(store().lost(left, () -> List.of(compute))).isEqualTo(Map.of(Subnet.Via.of(SECOND), second));
        assertThat(store().lost(left, () -> List.of(compute, storage))).isEmpty();
        assertThat(store().lost(new SubnetPorts(left.all(), left.options().withDevice("mlx5_0")), List::of))
                .isEmpty();
        SubnetStore simulated = new SubnetStore(state, state.resolve("root"), () -> {});
        assertThat(simulated.lost(left, List::of)).isEmpty();
    }
}
