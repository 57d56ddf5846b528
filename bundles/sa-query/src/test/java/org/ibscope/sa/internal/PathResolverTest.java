package org.ibscope.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PathResolverTest {
    private final SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-h2:1 s1:3-h3:2 s1:4-h4:1"));
    private final PathResolver resolver = new PathResolver(new SaClient());

    @AfterEach
    void close() {
        sim.close();
    }

    @Test
    void resolvesAPortGuidWithItsServiceLevel() {
        sim.tamper = mad -> mad[56 + 53] = 3;
        assertThat(resolver.resolve(sim.open(), new Guid(0x402))).isEqualTo(Address.of(new Lid(4), 3));
        assertThatThrownBy(() -> resolver.resolve(sim.open(), new Guid(4)))
                .hasMessageContainingAll("0x0000000000000004", "no such record", "not its node's");
    }

    @Test
    void readsEveryServiceLevelInOneQuery() {
        assertThat(resolver.serviceLevels(sim.open())).hasSize(5).containsEntry(new Lid(5), 0);
        assertThat(sim.asked).containsOnlyOnce("35 0 LID 1").hasSize(2);
    }

    @Test
    void followsANewMaster() {
        sim.beforeSend = request -> sim.plant("attach h2 1");
        resolver.serviceLevels(sim.open());
        assertThat(sim.asked).startsWith("1 0 LID 1").endsWith("35 0 LID 3");
    }

    @Test
    void saysSoWhenThereIsNoSubnetManager() {
        assertThatThrownBy(() -> resolver.serviceLevels(sim.plant("sm off").open()))
                .hasMessageContaining("no subnet manager");
    }
}
