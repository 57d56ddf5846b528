package org.ibscope.launcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.caller.files.ClientFileSystem;

/**
 * The records that a user made in their own state folder, before a service's took its place. The ports are still
 * disabled, and no bundle sees that folder. The packaged service may not write there, so it cannot take them over.
 */
final class HiddenIsolations {
    /** The commands that show isolations or count on them. */
    static final List<String> SHOWN_BY = List.of("isolate", "restore", "impact", "check", "explain", "serve");

    private static final String FILE = "isolations.json";

    private HiddenIsolations() {}

    /**
     * @param own the user's folder
     * @param used the one that the command works with
     * @param part what a simulated run adds to both
     */
    static Optional<String> warning(Path own, Path used, String part) {
        Path folder = own.getFileSystem().getPath(own + part);
        return ClientFileSystem.identity(own).equals(ClientFileSystem.identity(used)) || !hasRecords(folder)
                ? Optional.empty()
                : Optional.of("some cables are recorded as isolated or on trial in " + own
                        + ", but this command uses " + used + ". To see them, run isolate --list with IBSCOPE_STATE="
                        + own + "; restore works the same way");
    }

    private static boolean hasRecords(Path folder) {
        // Release 1.1.0 had one file for all subnets.
        if (isInUse(folder.resolve(FILE))) {
            return true;
        }
        try (Stream<Path> subnets = Files.list(folder.resolve("subnets"))) {
            return subnets.anyMatch(subnet -> isInUse(subnet.resolve(FILE)));
        } catch (IOException e) {
            return false;
        }
    }

    /** Each record names its disabled port. A file that cannot be read may hold some. */
    private static boolean isInUse(Path file) {
        try {
            return Files.exists(file)
                    && new String(Files.readAllBytes(file), StandardCharsets.UTF_8).contains("\"disabled\"");
        } catch (IOException e) {
            return true;
        }
    }
}
