package org.ibscope.monitor.internal.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/**
 * Events as lines of JSON in the state folder. A line is only ever appended, so a kill can cost no more than the one being
 * written. A full file becomes the older of two, and the one before it goes.
 */
public final class EventLog {
    private static final int VERSION = 1;
    private static final long MAX_BYTES = 4 << 20;

    private final Path file;
    private final Path older;
    private final long maxBytes;

    public EventLog(Path folder) {
        this(folder, MAX_BYTES);
    }

    EventLog(Path folder, long maxBytes) {
        file = folder.resolve("events.jsonl");
        older = folder.resolve("events.1.jsonl");
        this.maxBytes = maxBytes;
    }

    /** The log in the state folder of a run. */
    public static EventLog of(Invocation call) {
        return new EventLog(Path.of(call.setting("state")
                .orElseThrow(() -> new InputException("there is no state folder; name one in IBSCOPE_STATE"))));
    }

    /** The state folder. */
    public Path folder() {
        return file.toAbsolutePath().resolveSibling(".").normalize();
    }

    public Path file() {
        return file;
    }

    /** Returns once they are on the disk. */
    void append(List<Event> events) throws IOException {
        Files.createDirectories(folder());
        if (Files.exists(file) && Files.size(file) >= maxBytes) {
            Files.move(file, older, StandardCopyOption.ATOMIC_MOVE);
        }
        String lines = events.stream()
                .map(event -> event.json().put("version", VERSION).line() + "\n")
                .collect(Collectors.joining());
        // Not a channel, which the interrupt that stops the service would close.
        try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write(((endsWithinALine() ? "\n" : "") + lines).getBytes(UTF_8));
            out.getFD().sync();
        }
    }

    private boolean endsWithinALine() throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(Math.max(0, in.length() - 1));
            return in.length() > 0 && in.read() != '\n';
        }
    }

    /** All of them, oldest first. A line that cannot be read goes to {@code skipped}, and costs only itself. */
    public List<Event> read(Consumer<String> skipped) {
        List<Event> events = new ArrayList<>();
        for (Path part : List.of(older, file)) {
            if (Files.notExists(part)) {
                continue;
            }
            List<String> lines = UserFiles.text(UserFiles.read(part)).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                String where = part + ", line " + (i + 1);
                try {
                    JsonInput line = JsonInput.parse(part, lines.get(i));
                    if (line.get("version").number(Integer.MAX_VALUE) == VERSION) {
                        events.add(Event.read(line));
                    } else {
                        skipped.accept(where + ": ignoring an event that a newer ibscope wrote");
                    }
                } catch (InputException e) {
                    skipped.accept(where + ": ignoring a line that is damaged or was cut short");
                }
            }
        }
        return events;
    }
}
