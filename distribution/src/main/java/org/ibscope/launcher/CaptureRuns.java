package org.ibscope.launcher;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the launcher does for --record and --replay. */
final class CaptureRuns {
    private CaptureRuns() {}

    /** Fails before the command has done anything. A pipe can be opened only once, so it is left alone. */
    static void requireWritable(Path file) throws LaunchException {
        if (!Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file)) {
            try {
                new FileOutputStream(file.toFile(), true).close();
            } catch (IOException e) {
                throw new LaunchException(
                        ExitStatus.BAD_INPUT, "cannot write " + Printable.of(String.valueOf(e.getMessage())));
            }
        }
    }

    /** Runs the command in a state folder that lasts only as long, so that it meets neither real state nor another replay's. */
    static int replay(GlobalOptions options) throws LaunchException {
        Path state;
        try {
            state = Files.createTempDirectory("ibscope-replay");
        } catch (IOException e) {
            throw new LaunchException(ExitStatus.CANNOT_RUN, "cannot make a temporary folder: " + e.getMessage());
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> BundleCache.deleteTree(state)));
        options.properties.putAll(StateFolders.properties(state.toString(), false));
        return Launch.run(options, "");
    }
}
