package org.ibscope.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/**
 * A JSON file that has a member "version", and is replaced whole or not at all. Its reader takes every version up to
 * the one that is written, so the next write migrates an older file.
 *
 * @param version the one that this release writes
 */
public record StoredFile(Path path, int version) {
    /** A later release wrote the file, so it must be left as it is. */
    public static final class TooNew extends InputException {
        private static final long serialVersionUID = 1;

        private TooNew(Path file, long found) {
            super("a later release of ibscope wrote " + file + " (format " + found
                    + "); use that release, or move the file away");
        }
    }

    /** Refuses a format that this release does not know. Files that are not JSON use it too. */
    public static void requireKnown(Path file, long found, int known) {
        if (found > known) {
            throw new TooNew(file, found);
        }
    }

    /**
     * Empty if there is no such file.
     *
     * @throws InputException if it cannot be read, is damaged or is {@link TooNew}
     */
    public Optional<JsonInput> read() {
        // The next write, which would do it too, may be months away.
        UserFiles.removeAbandonedDrafts(path.toAbsolutePath().resolveSibling("."));
        if (Files.notExists(path)) {
            return Optional.empty();
        }
        JsonInput saved = JsonInput.parse(path, UserFiles.text(UserFiles.read(path)));
        requireKnown(path, saved.get("version").number(Integer.MAX_VALUE), version);
        return Optional.of(saved);
    }

    /** Writes the members that {@code content} adds to the version. Makes the folder. */
    public void write(UnaryOperator<Json> content) {
        UserFiles.makeFolder(path.toAbsolutePath().resolveSibling("."));
        UserFiles.write(path, bytes(content));
    }

    private byte[] bytes(UnaryOperator<Json> content) {
        return (content.apply(Json.object().put("version", version)).line() + "\n").getBytes(UTF_8);
    }

    /** The same for a small file that must be able to shrink on a full disk. There it is overwritten in place, by one write. */
    public void writeEvenIfFull(UnaryOperator<Json> content) {
        try {
            write(content);
        } catch (InputException full) {
            byte[] bytes = bytes(content), padded = new byte[(int) path.toFile().length()];
            if (bytes.length > padded.length) {
                throw full;
            }
            Arrays.fill(padded, (byte) '\n');
            System.arraycopy(bytes, 0, padded, 0, bytes.length);
            try {
                Files.write(path, padded, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            } catch (IOException e) {
                throw full;
            }
        }
    }
}
