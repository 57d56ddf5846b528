package org.ibscope.health;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.diags.KnownFabrics;
import org.jspecify.annotations.Nullable;

/**
 * Where a report's data came from, for a reader who gets the report later: {@code snapshot.get(DataOrigin.class)}.
 *
 * @param source such as "the file good.json"
 * @param fileChanged when that file was last written; null for a fabric that was read now
 * @param files the names of the other files that the run read, such as plans, by their options' names
 */
public record DataOrigin(String source, @Nullable Instant fileChanged, Map<String, List<String>> files) {
    /** {@code file} is null for a fabric that was read now. */
    public static DataOrigin of(Invocation call, @Nullable Path file, Map<String, List<Path>> files) {
        Map<String, List<String>> names = new TreeMap<>();
        files.forEach((option, paths) -> {
            if (!paths.isEmpty()) {
                names.put(option, paths.stream().map(DataOrigin::name).toList());
            }
        });
        if (file != null) {
            return new DataOrigin(
                    (Files.isDirectory(file) ? "the folder " : "the file ") + name(file), changed(file), names);
        }
        String fabric = call.setting("transport").filter("sim"::equals).isEmpty()
                ? call.setting("replay")
                        .map(capture -> "a replay of " + name(Path.of(capture)))
                        .orElse("the live fabric")
                : call.setting("sim")
                        .map(topology -> "a simulation of " + name(Path.of(topology)))
                        .orElse("the simulated demo fabric");
        return new DataOrigin(
                KnownFabrics.isFromSa(call) ? "the subnet manager's view of " + fabric : fabric, null, names);
    }

    private static @Nullable Instant changed(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            // A pipe has no such time.
            return found.isOther()
                    ? null
                    : Instant.ofEpochMilli(found.lastModifiedTime().toMillis());
        } catch (IOException e) {
            return null;
        }
    }

    private static String name(Path path) {
        return String.valueOf(Objects.requireNonNullElse(path.getFileName(), path));
    }
}
