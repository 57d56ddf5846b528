package org.ibscope.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** An squeue in a test's state folder. At first it knows no job. */
final class FakeSlurm {
    private final Path folder;

    FakeSlurm(Path folder) throws IOException {
        this.folder = folder;
        squeue("true");
    }

    void squeue(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("squeue"), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    Map<String, String> environment() {
        return Map.of("IBSCOPE_STATE", folder.toString(), "PATH", folder + ":" + System.getenv("PATH"));
    }
}
