package org.ibscope.launcher;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The folder that Felix needs. It is one process's own, and goes with it; one that kill -9 left goes with a later run. */
final class BundleCache {
    private static final String LOCK = "lock";

    /** Felix writes up to two blocks for each bundle, and a service copies the jars. */
    private static final long ROOM = 256 << 10, ROOM_FOR_COPIES = 16 << 20;

    private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir")), MEMORY = Path.of("/dev/shm");

    private final Path parent;
    final Path folder;

    /** Locked for as long as the process lives. Its id alone would not do: a container may share the folder above. */
    private @Nullable RandomAccessFile lock;

    /** @param small whether it will hold no code. Unless TMPDIR is set it then goes in memory, which is quicker */
    BundleCache(boolean small) {
        parent = small
                        && System.getenv("TMPDIR") == null
                        && Files.isWritable(MEMORY)
                        && MEMORY.toFile().getUsableSpace() > ROOM_FOR_COPIES
                ? MEMORY
                : TEMPORARY;
        folder = parent.resolve("ibscope-" + ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime()));
    }

    void create(boolean forCopies) throws LaunchException {
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            lock = new RandomAccessFile(folder.resolve(LOCK).toFile(), "rw");
            lock.write('\n');
            long needed = forCopies ? ROOM_FOR_COPIES : ROOM;
            File place = folder.toFile();
            // Some file systems state no size.
            if (place.getTotalSpace() > 0 && place.getFreeSpace() < needed) {
                throw new IOException("it has less than " + (needed >> 10) + " KiB free");
            }
        } catch (IOException e) {
            throw new LaunchException(
                    ExitStatus.CANNOT_RUN,
                    "cannot make a folder in " + parent + ": " + LaunchException.cause(e)
                            + "; name a writable one in TMPDIR");
        }
        try {
            var unused = lock.getChannel().tryLock();
        } catch (IOException e) {
            // Without locks, the process id must do.
        }
    }

    /** Removes this user's caches whose processes have gone. */
    void removeAbandoned() {
        removeAbandonedIn(TEMPORARY);
        if (System.getenv("TMPDIR") == null) {
            removeAbandonedIn(MEMORY);
        }
    }

    private void removeAbandonedIn(Path place) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(place)) {
            UserPrincipal user = Files.getOwner(folder);
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith("ibscope-")
                        && !entry.equals(folder)
                        && name.matches("ibscope-[0-9]+-[0-9a-f]{8,16}")
                        && Files.notExists(Path.of("/proc", name.split("-")[1]))) {
                    removeIfAbandoned(entry, user);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // They are left to a later run.
        }
    }

    private static void removeIfAbandoned(Path other, UserPrincipal user) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(user)) {
                try (FileChannel file =
                        FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE, StandardOpenOption.CREATE)) {
                    if (file.tryLock() != null) {
                        deleteTree(other);
                    }
                }
            }
        } catch (IOException e) {
            // Another run is removing it.
        }
    }

    void remove() {
        deleteTree(folder);
    }

    /** As far as it can. It follows no link. */
    static void deleteTree(Path path) {
        File file = path.toFile();
        if (!file.delete() && !Files.isSymbolicLink(path)) {
            for (String name : Objects.requireNonNullElse(file.list(), new String[0])) {
                deleteTree(path.resolve(name));
            }
            file.delete();
        }
    }
}
