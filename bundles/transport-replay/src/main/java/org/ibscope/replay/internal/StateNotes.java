package org.ibscope.replay.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/** The files of the state folder on which findings depend. A capture carries them to the replay's own folder. */
final class StateNotes {
    private static final List<String> FILES = List.of("subnet.json", "isolations.json");
    private static final Pattern TIME = Pattern.compile("(?<=\":\")\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z(?=\")");

    private StateNotes() {}

    /** What cannot be read is left out. The command that needs it says so. */
    static List<Json> read(Path state) {
        List<Json> notes = new ArrayList<>();
        try (Stream<Path> folders = Files.list(state.resolve("subnets"))) {
            folders.sorted().forEach(folder -> FILES.forEach(name -> add(folder, name, notes)));
        } catch (IOException e) {
            return List.of();
        }
        return notes;
    }

    private static void add(Path folder, String name, List<Json> notes) {
        Path file = folder.resolve(name);
        try {
            notes.add(Json.object()
                    .put("file", name)
                    .put("subnet", folder.getFileName())
                    .put("recorded", Instant.now())
                    .put(
                            "content",
                            JsonInput.parse(file, UserFiles.text(UserFiles.read(file)))
                                    .copy()));
        } catch (InputException e) {
            // Most subnets have no isolations.
        }
    }

    static boolean is(JsonInput note) {
        return note.get("file").optional().isPresent();
    }

    /** Its times move with the clock, so that an isolation is as old as it was. No file is replaced. */
    static void restore(JsonInput note, Path state) {
        String name = note.get("file").text(), subnet = note.get("subnet").text();
        if (!FILES.contains(name)
                || !subnet.matches("\\w[\\w.-]{0,99}")
                || !(note.get("content").copy() instanceof Json content)) {
            throw note.problem("a note is not about a subnet's file");
        }
        Duration since = Duration.between(note.get("recorded").text(Instant::parse), Instant.now());
        Path folder = state.resolve("subnets").resolve(subnet);
        if (Files.notExists(folder.resolve(name))) {
            UserFiles.makeFolder(folder);
            String text = note.here(() -> TIME.matcher(content.line())
                    .replaceAll(time -> Instant.parse(time.group()).plus(since).toString()));
            UserFiles.write(folder.resolve(name), text.getBytes(UTF_8));
        }
    }
}
