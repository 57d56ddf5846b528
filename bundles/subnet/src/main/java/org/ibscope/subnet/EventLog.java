package org.ibscope.subnet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.fabric.watch.Event;
import org.ibscope.store.RotatingLog;
import org.ibscope.store.StoredFile;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/** A subnet's events, as lines of JSON. The service and commands such as isolate may add to it at once. */
public final class EventLog {
    public static final String NAME = "events.jsonl";

    private static final int VERSION = 1;
    private static final long MAX_BYTES = 4 << 20;

    private final RotatingLog log;

    public EventLog(Path folder) {
        this(folder, MAX_BYTES);
    }

    EventLog(Path folder, long maxBytes) {
        log = new RotatingLog(folder.resolve(NAME), maxBytes);
    }

    public Path file() {
        return log.file();
    }

    /** The lines leave out the subnet's name, which the user may change. */
    private static String line(Event event) {
        return event.in("").json().put("version", VERSION).line();
    }

    /**
     * Returns once they are on the disk, with the number of bytes that they take.
     *
     * @throws InputException if the log cannot be written
     */
    public long append(List<Event> events) {
        List<String> lines = events.stream().map(EventLog::line).toList();
        log.append(lines);
        return lines.stream()
                .mapToLong(line -> line.getBytes(UTF_8).length + 1L)
                .sum();
    }

    /** The same for many events from elsewhere. A new log gets all of them or none. */
    public void takeOver(List<Event> events) {
        if (Files.exists(file())) {
            append(events);
        } else {
            UserFiles.write(
                    file(),
                    events.stream()
                            .map(event -> line(event) + "\n")
                            .collect(Collectors.joining())
                            .getBytes(UTF_8));
        }
    }

    /** All of them, oldest first. A line that cannot be read goes to {@code skipped}, and costs only itself. */
    public List<Event> read(Consumer<String> skipped) {
        List<Event> events = new ArrayList<>();
        for (Path part : log.parts()) {
            List<String> lines = Files.notExists(part)
                    ? List.of()
                    : UserFiles.text(UserFiles.read(part)).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                String where = part + ", line " + (i + 1);
                try {
                    JsonInput line = JsonInput.parse(part, lines.get(i));
                    StoredFile.requireKnown(part, line.get("version").number(Integer.MAX_VALUE), VERSION);
                    events.add(Event.read(line));
                } catch (StoredFile.TooNew e) {
                    skipped.accept(where + ": ignoring an event that a newer ibscope wrote");
                } catch (InputException e) {
                    skipped.accept(where + ": ignoring a line that is damaged or was cut short");
                }
            }
        }
        return events;
    }
}
