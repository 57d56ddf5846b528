package org.ibscope.reach.internal.partitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;

class PartitionsComparisonTest {
    private static final Set<Integer> UNREAD = Set.of();

    /** Hosts from n1 on, each with some adapters. {@code keys} is given each adapter's number, from 1. */
    private static Snapshot hosts(int count, int adapters, IntFunction<Set<Integer>> keys) {
        FabricBuilder fabric = new FabricBuilder();
        Map<PortId, Set<Integer>> tables = new HashMap<>();
        for (int i = 0; i < count * adapters; i++) {
            fabric.node(new Guid(i + 1), NodeType.CA, 1)
                    .description("n" + (i / adapters + 1) + " mlx5_" + i % adapters)
                    .port(1)
                    .info(PortInfo.LAYOUT
                            .builder()
                            .set(PortInfo.STATE, PortInfo.ACTIVE)
                            .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                            .build());
            if (!keys.apply(i + 1).equals(UNREAD)) {
                tables.put(new PortId(new Guid(i + 1), 1), keys.apply(i + 1));
            }
        }
        return Snapshot.of(fabric.build()).with(Partitions.class, new Partitions(tables));
    }

    private static Comparison.Result compare(Snapshot before, Snapshot after) {
        return new PartitionsComparison().compare(before, after).orElseThrow();
    }

    private static List<String> changes(Snapshot before, Snapshot after) {
        return compare(before, after).changes().stream()
                .map(change -> (change.isBad() ? "bad " : "") + change.message())
                .toList();
    }

    @Test
    void aManagerWithoutTheFileJoinsTheTenants() {
        assertThat(changes(
                        hosts(8, 1, i -> Set.of(0x7fff, i <= 3 ? 0x8001 : 0x8002)), hosts(8, 1, i -> Set.of(0xffff))))
                .containsExactly(
                        "bad n[1-3] can now reach n[4-8]",
                        "n[1-3]: no longer in partition 0x0001",
                        "n[4-8]: no longer in partition 0x0002",
                        "n[1-8]: now full, was limited, in partition 0x7fff");
    }

    @Test
    void theAdaptersThatAreLeftOutAreTheSubject() {
        Snapshot before = hosts(4, 4, i -> Set.of(0x7fff, 0x8001));
        Snapshot after = hosts(4, 4, i -> i == 6 || i == 7 ? Set.of(0x7fff) : Set.of(0x7fff, 0x8001));
        assertThat(changes(before, after))
                .containsExactly(
                        "bad n2:mlx5_[1-2] can no longer reach n[1,3-4], n2:mlx5_[0,3]",
                        "n2:mlx5_[1-2]: no longer in partition 0x0001");
        assertThat(compare(before, after).changes().get(0).ports()).hasSize(2);
    }

    @Test
    void aNewNumberForTheSameHostsIsNotBad() {
        assertThat(compare(hosts(4, 1, i -> Set.of(0x8001)), hosts(4, 1, i -> Set.of(0x8002)))
                        .changes())
                .hasSize(2)
                .noneMatch(Comparison.Change::isBad);
    }

    @Test
    void hostsThatCameOrWereNotReadAreNoChange() {
        Comparison.Result result =
                compare(hosts(4, 1, i -> i == 2 ? UNREAD : Set.of(0x8001)), hosts(6, 1, i -> Set.of(0x8001)));
        assertThat(result.changes()).isEmpty();
        assertThat(result.coverage().share()).isEqualTo("3 of 4 ports");
    }

    @Test
    void aThousandTenantsAreTwoChanges() {
        assertThat(changes(
                        hosts(5000, 8, i -> Set.of(0x7fff, 0x8001 + (i - 1) / 40)),
                        hosts(5000, 8, i -> Set.of(0xffff))))
                .hasSize(2)
                .allMatch(message -> message.length() < 300);
    }
}
