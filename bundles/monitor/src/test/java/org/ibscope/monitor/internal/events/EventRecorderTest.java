package org.ibscope.monitor.internal.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventRecorderTest {
    @TempDir
    Path folder;

    private final StoreHealth health = new StoreHealth();
    private final EventRecorder recorder = new EventRecorder(health, text -> {});

    private Subnet subnet(String name) {
        return new Subnet(name, folder.resolve(name), List.of(), Set.of());
    }

    private static Event event(int second) {
        return new Event(Instant.ofEpochSecond(second), "link-down", "at " + second, List.of());
    }

    private List<Event> logged(String name) {
        return new EventLog(folder.resolve(name)).read(skipped -> {});
    }

    @Test
    void eachSubnetHasItsOwnLogAndThePageHasAll() {
        recorder.record(subnet("a"), List.of(event(1), event(3)));
        recorder.record(subnet("b"), List.of(event(2)));
        assertThat(logged("b")).containsExactly(event(2));
        assertThat(recorder.latest()).containsExactly(event(1).in("a"), event(2).in("b"), event(3).in("a"));
    }

    @Test
    void theLogKeepsAllPortsOfTheLargestSwitchAndShowsWhenItMayLackSome() {
        recorder.record(
                subnet("a"), List.of(withPorts(145).brief(), withPorts(5000).brief()));
        assertThat(logged("a")).extracting(event -> event.ports().size()).containsExactly(145, 256);
        assertThat(logged("a")).extracting(Event::mayLackPorts).containsExactly(false, true);
    }

    private static Event withPorts(int count) {
        return new Event(
                Instant.EPOCH,
                "partition-changed",
                "many",
                IntStream.rangeClosed(1, count)
                        .mapToObj(node -> new Event.Place(new PortId(new Guid(node), 1), null))
                        .toList());
    }

    @Test
    void whatACommandLogsIsPassedOnOnce() {
        EventLog command = new EventLog(folder.resolve("a"));
        command.append(List.of(event(1)));
        assertThat(recorder.record(subnet("a"), List.of(event(2)))).isEmpty();
        command.append(List.of(event(3)));
        assertThat(recorder.record(subnet("a"), List.of(event(4)))).containsExactly(event(3).in("a"));
        assertThat(recorder.record(subnet("a"), List.of())).isEmpty();
        assertThat(recorder.latest()).hasSize(4);
    }

    @Test
    void aLogThatCannotBeWrittenIsAProblemUntilItHasCaughtUp() throws IOException {
        Path obstacle = Files.createFile(folder.resolve("a"));
        recorder.record(subnet("a"), List.of(event(1)));
        recorder.record(subnet("a"), List.of());
        assertThat(recorder.latest()).containsExactly(event(1).in("a"));
        assertThat(health.of(obstacle).get(EventLog.NAME)).isPresent();
        Files.delete(obstacle);
        recorder.record(subnet("a"), List.of());
        assertThat(logged("a")).containsExactly(event(1));
        assertThat(health.of(obstacle)).containsEntry(EventLog.NAME, Optional.empty());
    }

    @Test
    void evenTheFirstLineNamesItsSubnetIfThereAreSeveral() {
        List<String> lines = new ArrayList<>();
        EventRecorder several = new EventRecorder(health, lines::add);
        several.expect(2);
        several.record(subnet("a"), List.of(event(1)));
        assertThat(lines).containsExactly("a: link-down: at 1");
    }
}
