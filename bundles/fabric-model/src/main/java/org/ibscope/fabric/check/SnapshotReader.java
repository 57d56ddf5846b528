package org.ibscope.fabric.check;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Reads another tool's file or folder, wherever ibscope takes a saved fabric. Register it as a service. */
@ConsumerType
public interface SnapshotReader {
    /**
     * Empty unless the input is in this reader's format. Registered readers are asked before ibscope's own, so be strict.
     *
     * @throws InputException if it is in this format but damaged. Name the file and the line
     */
    Optional<Snapshot> read(Input input);

    /** A file that has been read, since a pipe can be only once; or a folder. */
    final class Input {
        private final Path path;
        private final byte @Nullable [] bytes;
        private @Nullable String text;

        private Input(Path path, byte @Nullable [] bytes) {
            this.path = path;
            this.bytes = bytes;
        }

        /**
         * Reads a file, or takes a folder as it is.
         *
         * @throws InputException if it cannot be read, or is too large
         */
        public static Input of(Path path) {
            return new Input(path, Files.isDirectory(path) ? null : UserFiles.read(path));
        }

        /** A file with this content, for a reader's tests. */
        public static Input of(Path path, byte[] bytes) {
            return new Input(path, bytes);
        }

        public Path path() {
            return path;
        }

        public boolean isFolder() {
            return bytes == null;
        }

        /** Not a copy. Empty for a folder. */
        public byte[] bytes() {
            return bytes == null ? new byte[0] : bytes;
        }

        /** In whichever encoding it has. Empty for a folder. */
        public String text() {
            if (text == null) {
                text = UserFiles.text(bytes());
            }
            return text;
        }
    }
}
