package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.mad.transport.PcieState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PcieRuleTest {
    @TempDir
    Path folder;

    /** That of an adapter which can do Gen5 x16. */
    private static PcieState link(int generation, int lanes, int slotGeneration, int slotLanes) {
        return new PcieState(
                new PcieState.Rate(generation, lanes),
                new PcieState.Rate(5, 16),
                new PcieState.Rate(slotGeneration, slotLanes));
    }

    private MadeUpHost host(PcieState... links) {
        MadeUpHost host = new MadeUpHost(folder, 0);
        Stream.of(links).forEach(link -> host.add().pcie = link);
        host.forget = true;
        return host;
    }

    @Test
    void lessThanATwinIsAFaultUnlessTheSlotIsTheLimit() {
        assertThat(host(link(5, 16, 0, 0), link(5, 8, 0, 0)).run())
                .isEqualTo("IB FAULT: mlx5_1: its PCIe link runs at Gen5 x8, but mlx5_0's runs at Gen5 x16");
        assertThat(host(link(5, 16, 0, 0), link(4, 16, 0, 0)).run()).startsWith("IB FAULT: mlx5_1");
        assertThat(host(link(5, 16, 5, 16), link(4, 8, 4, 8)).run()).startsWith("IB OK");
    }

    @Test
    void twinsThatAreAlikeAreBuiltSo() {
        assertThat(host(link(5, 8, 5, 16), link(5, 8, 5, 16)).run()).startsWith("IB OK");
    }

    @Test
    void twinsThatBothChokeTheirPortsAreNot() {
        assertThat(host(link(1, 4, 5, 16), link(1, 4, 5, 16)).run()).startsWith("IB FAULT");
        assertThat(host(link(5, 2, 0, 0), link(5, 2, 0, 0)).run()).startsWith("IB FAULT");
    }

    @Test
    void aSlowerPortIsNoTwinAndNorIsTheSameCardsOtherPort() {
        MadeUpHost storage = host(link(5, 16, 0, 0), link(5, 8, 0, 0));
        storage.get(1).rate = "2xNDR";
        assertThat(storage.run()).startsWith("IB OK");
        MadeUpHost dual = host(link(5, 2, 0, 0), link(5, 2, 0, 0));
        dual.get(1).card = dual.get(0).card;
        assertThat(dual.run()).startsWith("IB FAULT");
    }

    @Test
    void anAdapterAloneFailsOnlyIfNoSlotExplainsIt() {
        assertThat(host(link(3, 16, 0, 0)).run()).as("a slot's speed of 0").startsWith("IB OK");
        assertThat(host(link(5, 8, 0, 0)).run()).startsWith("IB OK");
        assertThat(host(link(5, 4, 5, 4)).run()).startsWith("IB OK");
        assertThat(host(link(5, 4, 0, 0)).run()).endsWith("but the adapter can do Gen5 x16");
        assertThat(host(link(1, 16, 0, 0)).run()).startsWith("IB FAULT");
        assertThat(host(link(5, 8, 5, 16)).run()).endsWith("and its slot Gen5 x16");
        MadeUpHost ample = host(link(5, 8, 5, 16));
        ample.get(0).rate = "4xHDR";
        assertThat(ample.run()).startsWith("IB OK");
    }

    @Test
    void aLinkThatOnlyTheAdapterKnowsOfIsJudgedToo() {
        MadeUpHost host = host(link(5, 4, 5, 4));
        List<PcieState> registers = new ArrayList<>(List.of(link(5, 4, 5, 0)));
        host.get(0).more = reading -> reading.results.put(
                null,
                new AdapterCheck.Result(Map.of(), List.of(), 0, Map.of(), new AdapterCheck.Hardware(registers, null)));
        assertThat(host.run()).startsWith("IB OK");
        registers.add(link(5, 1, 5, 0));
        assertThat(host.run()).startsWith("IB FAULT: mlx5_0: its PCIe link runs at Gen5 x1");
    }

    @Test
    void lessThanBeforeIsAFaultAtEveryRun() {
        MadeUpHost host = host(link(5, 16, 0, 0), link(5, 16, 0, 0));
        host.run();
        host.adapters.forEach(adapter -> adapter.pcie = link(5, 8, 0, 0));
        host.run();
        assertThat(host.run()).startsWith("IB FAULT").endsWith("but it ran at Gen5 x16");
    }
}
