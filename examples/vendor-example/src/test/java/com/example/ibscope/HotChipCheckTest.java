package com.example.ibscope;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

/** A check is a function of a snapshot, so its test needs no framework and no fabric. */
class HotChipCheckTest {
    private final HotChipCheck check = new HotChipCheck();

    private static Snapshot leavesAt(int... celsius) {
        FabricBuilder fabric = new FabricBuilder();
        List<Measurement> values = new ArrayList<>();
        for (int i = 0; i < celsius.length; i++) {
            Guid guid = new Guid(i + 1L);
            fabric.node(guid, NodeType.SWITCH, 40).description("leaf" + i);
            values.add(TemperatureCollector.TEMPERATURE.at(new PortId(guid, 0), celsius[i]));
        }
        return Snapshot.of(fabric.build()).withMeasurements(values);
    }

    private List<String> messages(Snapshot snapshot) {
        return check.run(snapshot).stream().map(Finding::message).toList();
    }

    @Test
    void onlyChipsAboveTheLimitAreFindingsAndTheHottestComesFirst() {
        assertEquals(
                List.of("leaf2: its chip is at 99 °C", "leaf1: its chip is at 86 °C"), messages(leavesAt(85, 86, 99)));
    }

    @Test
    void theThresholdAndTheOptionApply() {
        Snapshot snapshot = leavesAt(50, 60, 70)
                .withSettings(Map.of("threshold", List.of("chip-celsius=55"), "may-run-hot", List.of("leaf2")));
        assertEquals(List.of("leaf1: its chip is at 60 °C"), messages(snapshot));
    }

    @Test
    void aSwitchWithoutAValueKeepsItFromPassing() {
        Snapshot both = leavesAt(50, 60);
        Snapshot one = leavesAt(50).withFabric(both.fabric());
        assertEquals(Status.PASSED, Status.of(false, check.coverage(both), false));
        assertEquals(Status.UNPROVEN, Status.of(false, check.coverage(one), false));
    }

    @Test
    void withNoValuesItIsSkippedNotPassed() {
        assertEquals(Optional.of("no switch told its temperature"), check.reasonToSkip(leavesAt()));
    }
}
