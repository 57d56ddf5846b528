package org.ibscope.launcher;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** How this process sees files. A client and the service compare theirs. */
final class FileView {
    private FileView() {}

    /** Equal for two processes that see the same files and would create them alike. */
    static String describe() {
        try (InputStream in = new FileInputStream("/proc/self/status")) {
            String status = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            return Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")) + " "
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")) + line(status, "\nUmask:")
                    + line(status, "\nGid:") + line(status, "\nGroups:") + line(status, "\nCapEff:");
        } catch (IOException e) {
            return "unknown " + System.nanoTime();
        }
    }

    private static String line(String text, String start) {
        int at = text.indexOf(start);
        return at < 0 ? "" : text.substring(at, text.indexOf('\n', at + 1));
    }

    /** Equal for two names of one file, or of one place where a file is missing. */
    static String identify(Path absolute) {
        try {
            return Files.readAttributes(absolute, BasicFileAttributes.class).fileKey() + " "
                    + Files.isReadable(absolute);
        } catch (IOException e) {
            Path folder = absolute.getParent();
            return folder == null ? "" : identify(folder) + "/" + absolute.getFileName();
        }
    }
}
