package org.ibscope.launcher;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a process sees files. The service compares its view with a client's. */
final class FileView {
    /** How many {@link #facts} there are. */
    static final int FACTS = 4;

    private FileView() {}

    /** What /proc says of this process: its id, its namespaces of mounts and of processes, and its status. One that cannot be read is empty. */
    static List<String> facts() {
        List<String> facts = new ArrayList<>();
        try (InputStream in = new FileInputStream("/proc/self/status")) {
            for (String link : List.of("/proc/self", "/proc/self/ns/mnt", "/proc/self/ns/pid")) {
                facts.add(Files.readSymbolicLink(Path.of(link)).toString());
            }
            facts.add(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
            return facts;
        } catch (IOException e) {
            return Collections.nCopies(FACTS, "");
        }
    }

    /** Equal for two processes that see the same files and would create them alike. */
    static String describe(List<String> facts) {
        return facts.contains("")
                ? "unknown " + System.nanoTime()
                : facts.get(1) + " " + facts.get(2)
                        + facts.get(3)
                                .lines()
                                .filter(line -> Stream.of("Umask:", "Gid:", "Groups:", "CapEff:")
                                        .anyMatch(line::startsWith))
                                .toList();
    }

    /** A file's device and inode, and 1 if this process may read it. Null if it cannot be found. */
    static @Nullable String stat(Path file) {
        try {
            return Files.getAttribute(file, "unix:dev") + " " + Files.getAttribute(file, "unix:ino")
                    + (Files.isReadable(file) ? " 1" : " 0");
        } catch (IOException e) {
            return null;
        }
    }

    /** Equal for two names of one file, or of one place where a file is missing. */
    static String identify(Path file) {
        return identify(file, FileView::stat);
    }

    /** The same as another process sees it, whose {@link #stat} is given. */
    static String identify(Path file, Function<Path, @Nullable String> stat) {
        String found = stat.apply(file);
        Path folder =
                file.getParent() != null || file.isAbsolute() || file.toString().equals(".")
                        ? file.getParent()
                        : Path.of(".");
        return found != null ? found : folder == null ? "" : identify(folder, stat) + "/" + file.getFileName();
    }
}
