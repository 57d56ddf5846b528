package org.ibscope.subnet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds a running service of release 1.1.0. It took no lock, so only the list of processes shows it. */
final class OldService {
    private OldService() {}

    static Optional<Long> in(Path state) {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> serves(Path.of("/proc", pid.toString()), state))
                .findFirst();
    }

    private static boolean serves(Path process, Path state) {
        try {
            List<String> words = entries(process.resolve("cmdline"));
            // bin/ibscope gives this flag to every later service.
            if (!words.contains("org.ibscope.launcher.Main")
                    || !words.contains("serve")
                    || words.contains("-Dibscope.layout=2")) {
                return false;
            }
            List<String> variables = entries(process.resolve("environ"));
            String folder = value(variables, "IBSCOPE_STATE")
                    .or(() -> value(variables, "XDG_STATE_HOME").map(parent -> parent + "/ibscope"))
                    .orElseGet(() ->
                            value(variables, "HOME").orElse(System.getProperty("user.home")) + "/.local/state/ibscope");
            return Files.isSameFile(process.resolve("cwd").resolve(folder), state);
        } catch (IOException | InvalidPathException e) {
            // It has ended, or it is another user's. Then its lock on the history still tells.
            return false;
        }
    }

    private static List<String> entries(Path file) throws IOException {
        return List.of(new String(Files.readAllBytes(file), UTF_8).split("\0"));
    }

    private static Optional<String> value(List<String> variables, String name) {
        return variables.stream()
                .filter(each -> each.startsWith(name + "="))
                .map(each -> each.substring(name.length() + 1))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
