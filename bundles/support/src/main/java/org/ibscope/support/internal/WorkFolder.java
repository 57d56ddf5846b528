package org.ibscope.support.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;

/** A temporary folder that only this user can read. Of all that is in it, only {@link #packed} goes into the bundle. */
record WorkFolder(Path root) implements AutoCloseable {
    private static final String PACKED = "ibscope-support";

    static WorkFolder make() {
        try {
            WorkFolder folder =
                    new WorkFolder(Files.createTempDirectory("ibscope-bundle").toRealPath());
            Files.createDirectory(folder.packed());
            return folder;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    Path packed() {
        return root.resolve(PACKED);
    }

    byte[] zip() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Path file : UserFiles.filesAt(packed())) {
                zip.putNextEntry(new ZipEntry(PACKED + "/" + file.getFileName()));
                Files.copy(file, zip);
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void close() {
        try (Stream<Path> all = Files.walk(root)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static InputException failed(IOException e) {
        return new InputException(
                "cannot use the temporary folder " + System.getProperty("java.io.tmpdir") + ": " + UserFiles.cause(e),
                e);
    }
}
