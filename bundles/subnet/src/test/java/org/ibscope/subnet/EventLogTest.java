package org.ibscope.subnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogTest {
    @TempDir
    Path folder;

    private final List<String> skipped = new ArrayList<>();

    private static Event event(String message) {
        return new Event(
                Instant.EPOCH, "link-down", message, List.of(new Event.Place(new PortId(new Guid(1), 2), "a\n\"b\"")));
    }

    @Test
    void aLineThatAKillCutShortCostsOnlyItself() throws IOException {
        EventLog log = new EventLog(folder);
        log.append(List.of(event("first"), event("second")));
        byte[] whole = Files.readAllBytes(log.file());
        for (int length = whole.length / 2 + 1; length < whole.length - 1; length += 7) {
            Files.write(log.file(), Arrays.copyOf(whole, length));
            log.append(List.of(event("third")));
            skipped.clear();
            assertThat(log.read(skipped::add)).containsExactly(event("first"), event("third"));
            assertThat(skipped).singleElement().asString().contains("line 2");
        }
    }

    @Test
    void itKeepsTheNewestWithinTwoFiles() throws IOException {
        EventLog log = new EventLog(folder, 1000);
        for (int i = 0; i < 60; i++) {
            log.append(List.of(event("number " + i)));
        }
        assertThat(log.read(skipped::add)).hasSizeBetween(6, 14).endsWith(event("number 58"), event("number 59"));
        assertThat(skipped).isEmpty();
    }

    @Test
    void version1StaysReadableAndALaterOneIsNotMisread() throws IOException {
        String line =
                "{\"time\":\"1970-01-01T00:00:00Z\",\"type\":\"link-down\",\"message\":\"m\",\"ports\":[{\"guid\":\"0x0000000000000001\",\"port\":2,\"description\":\"a\\n\\\"b\\\"\"}],\"version\":1}\n";
        Files.writeString(folder.resolve("events.jsonl"), line + line.replace("\"version\":1", "\"version\":2"));
        assertThat(new EventLog(folder).read(skipped::add)).containsExactly(event("m"));
        assertThat(skipped).singleElement().asString().contains("newer ibscope");
    }
}
