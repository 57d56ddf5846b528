package org.ibscope.mad.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the folder that was read last until one of its files changes, so that the service's commands start quickly. */
final class KeyFilesCache {
    private List<String> stamps = List.of();
    private @Nullable KeyFiles files;

    synchronized KeyFiles read(Path folder) {
        List<String> now = Stream.of(KeyFiles.M_KEYS, KeyFiles.VENDOR_KEYS, KeyFiles.NEIGHBORS, KeyFiles.LIDS)
                .map(name -> stamp(folder.resolve(name)))
                .toList();
        if (files == null || !now.equals(stamps)) {
            files = new KeyFiles(folder);
            stamps = now;
        }
        return files;
    }

    private static String stamp(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return file + " " + now.fileKey() + " " + now.size() + " " + now.lastModifiedTime();
        } catch (IOException e) {
            // Reading says what is wrong, if the file is needed.
            return file + " " + e;
        }
    }
}
