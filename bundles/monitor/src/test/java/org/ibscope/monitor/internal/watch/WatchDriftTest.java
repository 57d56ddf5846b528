package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.pma.Change;
import org.junit.jupiter.api.Test;

/** The events that comparisons make. The collector reads a colour at each of two places. */
class WatchDriftTest extends WatchFixture {
    private static final PortId A = new PortId(new Guid(1), 0), B = new PortId(new Guid(2), 0);

    private record Colours(Map<PortId, String> read) {}

    private Map<PortId, String> colours = Map.of(A, "red", B, "red");

    private static final class ColourComparison implements Comparison {
        @Override
        public String id() {
            return "colours";
        }

        @Override
        public Set<String> needs() {
            return Set.of("colours");
        }

        @Override
        public Optional<Result> compare(Snapshot before, Snapshot after) {
            return before.get(Colours.class)
                    .flatMap(old -> after.get(Colours.class).map(now -> {
                        Coverage.Builder coverage = new Coverage.Builder("place");
                        List<Change> changes = new ArrayList<>();
                        for (PortId place : List.of(A, B)) {
                            String was = old.read.get(place), is = now.read.get(place);
                            coverage.add(
                                    place,
                                    was == null || is == null ? Evidence.missing("unread", "") : Evidence.JUDGED);
                            if (was != null && is != null && !was.equals(is)) {
                                changes.add(new Change("painted", false, was + " to " + is, List.of(place), Map.of()));
                            }
                        }
                        return new Result(changes, coverage.build());
                    }));
        }
    }

    private void begin() {
        comparisons.add(new ColourComparison());
        addCollector("colours", false, (snapshot, context) -> {
            if (colours.isEmpty()) {
                throw new IllegalStateException("no light");
            }
            return snapshot.with(Colours.class, new Colours(colours));
        });
        sweep(2);
    }

    private List<String> read(Map<PortId, String> next) {
        colours = next;
        events.clear();
        sweep(62);
        return events.stream()
                .filter(event -> event.type().equals("painted"))
                .map(Event::message)
                .toList();
    }

    @Test
    void aChangeIsOneEventEvenAcrossAReadingThatFailed() {
        begin();
        assertThat(events()).isEmpty();
        assertThat(read(Map.of(A, "blue", B, "red"))).containsExactly("red to blue");
        assertThat(read(Map.of())).isEmpty();
        assertThat(read(Map.of(A, "red", B, "red"))).containsExactly("blue to red");
        assertThat(read(Map.of(A, "blue", B, "red"))).containsExactly("red to blue");
    }

    @Test
    void whatWasUnreadIsComparedWithItsLastReadingAndTheRestIsNotToldAgain() {
        begin();
        assertThat(read(Map.of(A, "blue"))).containsExactly("red to blue");
        assertThat(read(Map.of(A, "green"))).containsExactly("blue to green");
        assertThat(read(Map.of(A, "green", B, "black"))).containsExactly("red to black");
    }

    @Test
    void aNewVersionOfTheCollectorBeginsAnew() {
        begin();
        collectors.remove(collectors.size() - 1);
        addCollector("colours", false, (snapshot, context) -> snapshot.with(Colours.class, new Colours(colours)));
        assertThat(read(Map.of(A, "blue", B, "blue"))).isEmpty();
    }
}
