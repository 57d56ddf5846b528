package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.NodeNames;
import org.junit.jupiter.api.Test;

class WatchHintsTest extends WatchFixture {
    private void look(String... names) {
        now += 1000;
        watch.look(status.fabric().nodes().stream()
                .filter(node -> List.of(names).contains(node.description()))
                .map(Node::guid)
                .collect(Collectors.toSet()));
    }

    private List<String> linkEvents() {
        return events().stream().filter(type -> type.startsWith("link-")).toList();
    }

    @Test
    void aLookTellsOfACableAtOnceAndNothingTellsItAgain() {
        sim.plant("pull s2 6");
        look("s2", "s4");
        assertThat(events()).containsExactly("link-down");
        look("s2");
        sweep(3);
        sim.plant("plug s2 6");
        look("s2", "s4");
        assertThat(linkEvents()).containsExactly("link-down", "link-up");
        sweep(3);
        assertThat(linkEvents()).containsExactly("link-down", "link-up");
    }

    @Test
    void aCableThatWasNeverSeenIsToldOnceByTheNamesOfItsEnds() {
        sim.plant("pull s2 2");
        sweep(2);
        now += FORGET.toNanos();
        sweep(2);
        events.clear();
        sim.plant("plug s2 2");
        look("s2");
        assertThat(events)
                .singleElement()
                .extracting(Event::message)
                .asString()
                .startsWith("s2 port 2 <-> h4 port 1 came up");
        sweep(3);
        assertThat(linkEvents()).containsExactly("link-up");
    }

    @Test
    void aScanFromBeforeALookDoesNotUndoIt() {
        sim.plant("pull s2 2");
        look("s2");
        // This scan sees the cable down, and is taken in only after the next look.
        executor = work -> {
            work.run();
            executor = Runnable::run;
            sim.plant("plug s2 2");
            look("s2");
        };
        sweep(4);
        assertThat(linkEvents()).containsExactly("link-down", "link-up");
    }

    @Test
    void countersFromBeforeALookDoNotMakeItsFallCountTwice() {
        sim.plant("pull s2 6");
        CableTracker cables = new CableTracker(HOLD, FORGET, events::add, events::add);
        Fabric fabric = status.fabric();
        cables.scanned(fabric, 1, 1);
        cables.swept(status.counters(), fabric, 2, 2);
        SwitchLook look = new SwitchLook(fabric, NodeNames.NONE, Set.of());
        fabric.nodes().stream()
                .filter(node -> node.description().equals("s2"))
                .forEach(node -> look.gone.add(new PortId(node.guid(), 6)));
        cables.looked(look, fabric, 4, 4);
        cables.swept(status.counters(), fabric, 3, 5);
        sim.plant("plug s2 6");
        sweep(1);
        assertThat(cables.swept(status.counters(), fabric, 6, 6)).isFalse();
    }

    @Test
    void aSwitchThatGoesAndComesIsOneEventEachWayFromItsFirstTrap() {
        // Its neighbours' routes from h1 do not pass through it.
        sim.plant("pull s4 1", "pull s4 2");
        look("s1");
        assertThat(events()).containsExactly("switch-down");
        look("s2");
        sweep(3);
        sim.plant("plug s4 1", "plug s4 2");
        look("s1");
        assertThat(events()).endsWith("switch-up");
        look("s2");
        sweep(3);
        assertThat(events())
                .filteredOn(type -> !type.startsWith("finding-"))
                .containsExactly("switch-down", "switch-up");
    }

    @Test
    void twoCablesOfASwitchThatAnswersAreNoOutage() {
        sim.plant("pull s2 1", "pull s2 2");
        look("s2");
        assertThat(events()).containsExactly("link-down", "link-down");
    }

    @Test
    void aStormOfHintsGivesAScanEveryFiveSeconds() {
        long before = status.scans();
        for (int i = 0; i < 100; i++) {
            now += Duration.ofMillis(100).toNanos();
            look("s1", "s2");
            watch.scanIfHinted();
        }
        sweep(1);
        assertThat(status.scans() - before).isEqualTo(3);
        assertThat(events()).isEmpty();
    }
}
