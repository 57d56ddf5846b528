package org.ibscope.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Keeps out other processes and other threads until it is closed. The system gives it back after a kill. */
public final class LockFile implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    /**
     * This process's locks, with what their holders have said. A process loses its lock when it closes any descriptor
     * of the file, so a file that is in here is not opened again.
     */
    private static final Map<Path, String> HELD = new ConcurrentHashMap<>();

    private final Path path;
    private final RandomAccessFile file;

    private LockFile(Path path, RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    /** Takes the lock, unless another has it. Makes the file and its folder. */
    public static Optional<LockFile> tryTake(Path name) {
        UserFiles.makeFolder(name.toAbsolutePath().resolveSibling("."));
        try {
            Path path = real(name);
            if (HELD.putIfAbsent(path, "") != null) {
                return Optional.empty();
            }
            RandomAccessFile file = null;
            boolean isTaken = false;
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
                isTaken = file.getChannel().tryLock() != null;
                return isTaken ? Optional.of(new LockFile(path, file)) : Optional.empty();
            } finally {
                if (!isTaken) {
                    release(path, file);
                }
            }
        } catch (IOException e) {
            throw new InputException("cannot lock " + name + ": " + UserFiles.cause(e), e);
        }
    }

    /** Waits for the lock, and calls {@code whileWaiting} again and again meanwhile. */
    public static LockFile take(Path name, Runnable whileWaiting) {
        while (true) {
            Optional<LockFile> lock = tryTake(name);
            if (lock.isPresent()) {
                return lock.orElseThrow();
            }
            whileWaiting.run();
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IbException("interrupted while waiting for the lock " + name, e);
            }
        }
    }

    public static LockFile take(Path name) {
        return take(name, () -> {});
    }

    private static Path real(Path name) throws IOException {
        return name.toAbsolutePath().resolveSibling(".").toRealPath().resolve(String.valueOf(name.getFileName()));
    }

    /** Says who holds it, for {@link #holder}. */
    public void sign(String holder) {
        HELD.put(path, holder);
        try {
            file.setLength(0);
            file.write((holder + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            // On a full disk the lock holds all the same.
        }
    }

    /** What the holder of a lock that could not be taken has signed. Empty text if that is not known. */
    public static String holder(Path name) {
        try {
            String own = HELD.get(real(name));
            return own != null ? own : Text.printable(Files.readString(name).strip());
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void close() {
        release(path, file);
    }

    private static void release(Path path, @Nullable RandomAccessFile file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // The descriptor is gone whatever close says, and the lock with it.
        } finally {
            HELD.remove(path);
        }
    }
}
