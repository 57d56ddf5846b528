package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists folders, sorted by name. What is no folder counts as an empty one. */
final class Folders {
    private Folders() {}

    static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> found = Files.newDirectoryStream(folder)) {
                for (Path entry : found) {
                    entries.add(entry);
                }
            } catch (DirectoryIteratorException e) {
                throw e.getCause();
            }
        }
        entries.sort(null);
        return entries;
    }

    static List<Path> jarsIn(Path folder) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Path entry : entries(folder)) {
            if (isJar(entry)) {
                jars.add(entry);
            }
        }
        return jars;
    }

    static boolean isJar(Path file) {
        return file.toString().endsWith(".jar");
    }
}
