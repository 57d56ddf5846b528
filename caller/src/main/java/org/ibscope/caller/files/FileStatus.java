package org.ibscope.caller.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What stat tells of a file, and the text in which a client sends that. */
record FileStatus(int mode, long size, FileTime lastModifiedTime, long dev, long ino) implements BasicFileAttributes {
    private static final int TYPE_BITS = 0xf000, REGULAR = 0x8000, DIRECTORY = 0x4000, LINK = 0xa000;

    static String text(Path file, LinkOption... options) throws IOException {
        Map<String, Object> found = Files.readAttributes(file, "unix:mode,size,lastModifiedTime,dev,ino", options);
        long nanos = found.get("lastModifiedTime") instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : 0;
        return found.get("mode") + " " + found.get("size") + " " + nanos + " " + found.get("dev") + " "
                + found.get("ino");
    }

    static FileStatus parse(String text) {
        long[] numbers =
                Stream.of(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        return new FileStatus(
                (int) numbers[0], numbers[1], FileTime.from(numbers[2], TimeUnit.NANOSECONDS), numbers[3], numbers[4]);
    }

    Map<String, Object> byName() {
        return Map.of(
                "mode",
                mode,
                "size",
                size,
                "lastModifiedTime",
                lastModifiedTime,
                "dev",
                dev,
                "ino",
                ino,
                "isRegularFile",
                isRegularFile(),
                "isDirectory",
                isDirectory(),
                "isSymbolicLink",
                isSymbolicLink(),
                "isOther",
                isOther());
    }

    @Override
    public String fileKey() {
        return dev + " " + ino;
    }

    @Override
    public boolean isRegularFile() {
        return (mode & TYPE_BITS) == REGULAR;
    }

    @Override
    public boolean isDirectory() {
        return (mode & TYPE_BITS) == DIRECTORY;
    }

    @Override
    public boolean isSymbolicLink() {
        return (mode & TYPE_BITS) == LINK;
    }

    @Override
    public boolean isOther() {
        return !isRegularFile() && !isDirectory() && !isSymbolicLink();
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime;
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime;
    }
}
