package org.ibscope.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;

/**
 * Lines that are only ever appended, by any number of processes, so a kill can cost no more than the one being
 * written. A full file becomes the older of two, NAME.1.EXT, and the one before it goes.
 */
public record RotatingLog(Path file, long maxBytes) {
    /** Both files, the older first. Either may be absent. */
    public List<Path> parts() {
        return List.of(file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ".1$0")), file);
    }

    /**
     * Returns once the lines are on the disk, even on an interrupted thread. Makes the folder.
     *
     * @return the file's length before. The lines are there, or behind what another process got in first
     * @throws InputException if the log cannot be written
     */
    public long append(List<String> lines) {
        return append(lines, true);
    }

    /** The same without waiting for the disk, for a writer that may add thousands of lines one by one. */
    public long appendUnsynced(List<String> lines) {
        return append(lines, false);
    }

    private long append(List<String> lines, boolean sync) {
        UserFiles.makeFolder(file.toAbsolutePath().resolveSibling("."));
        try {
            rotateIfFull();
            // Not a channel, which an interrupt would close.
            try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
                long length = file.toFile().length();
                // A line that a full disk cut short must not spoil the next.
                out.write(((endsWithinALine(length) ? "\n" : "") + String.join("\n", lines) + "\n").getBytes(UTF_8));
                // The log may be a link to a device, which cannot be synced.
                if (sync && Files.isRegularFile(file)) {
                    out.getFD().sync();
                }
                return length;
            }
        } catch (IOException e) {
            throw new InputException("cannot write " + file + ": " + UserFiles.cause(e), e);
        }
    }

    private void rotateIfFull() throws IOException {
        Optional<LockFile> lock =
                isFull() ? LockFile.tryTake(file.resolveSibling(file.getFileName() + ".lock")) : Optional.empty();
        if (lock.isPresent()) {
            try (LockFile unused = lock.orElseThrow()) {
                // Another process may just have moved it.
                if (isFull()) {
                    Files.move(file, parts().get(0), StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    private boolean isFull() {
        return file.toFile().length() >= maxBytes;
    }

    private boolean endsWithinALine(long length) throws IOException {
        if (length == 0) {
            return false;
        }
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(length - 1);
            return in.read() != '\n';
        }
    }
}
