package org.ibscope.launcher;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state folders that a run may use, and so the sockets at which it looks for a service. Every start comes here, so it has no lambdas. */
final class StateFolders {
    static final String STATE = "ibscope.state", ROOT = "ibscope.state.root";

    /** These commands need not write, so they can use the system's folder on behalf of a user who may only read it. */
    private static final List<String> READERS = List.of("events", "history", "report", "explain", "subnets");

    private static final List<String> WRITERS = List.of("isolate", "restore");

    /** A service leaves its lock behind. One of release 1.1.0 had none, and left its events. */
    private static final List<String> LEFT_BY_A_SERVICE = List.of("/lock", "/events.jsonl");

    private final String own;
    private final String part;

    /** Null if the user has named a folder. */
    private final @Nullable String system;

    /** @param variables those of the environment that are not empty */
    StateFolders(Map<String, String> variables, boolean simulated) {
        String home = variables.getOrDefault("HOME", System.getProperty("user.home"));
        // For a user with no entry in the password file Java says "?", which would become a folder here.
        home = home.equals("?") ? "/nonexistent" : home;
        String named = variables.get("IBSCOPE_STATE");
        own = Objects.requireNonNullElse(
                named, variables.getOrDefault("XDG_STATE_HOME", home + "/.local/state") + "/ibscope");
        system = named != null ? null : variables.getOrDefault("IBSCOPE_SYSTEM_STATE", "/var/lib/ibscope");
        part = part(simulated);
    }

    private static String part(boolean simulated) {
        return simulated ? "/simulated" : "";
    }

    /** Whether a command is about what a state folder holds. */
    static boolean areUsedBy(String command) {
        return READERS.contains(command) || WRITERS.contains(command);
    }

    /** The properties that tell the bundles where their state is. */
    static Map<String, String> properties(String root, boolean simulated) {
        return Map.of(ROOT, root, STATE, root + part(simulated));
    }

    /** Those that have a socket, in the order in which to try them. */
    List<String> withSocket() {
        List<String> roots = new ArrayList<>();
        if (new File(socket(own)).exists()) {
            roots.add(own);
        }
        if (system != null && new File(socket(system)).exists() && new File(system + part).canWrite()) {
            roots.add(system);
        }
        return roots;
    }

    String socket(String root) {
        return root + part + "/socket";
    }

    /** The folder of a command that has met no service: the system's, if a service keeps its state there and the user may use it. */
    String whileNoServiceRuns(String command) {
        boolean usesSystem = system != null
                && hasServed(system)
                && (new File(system + part).canWrite() || (READERS.contains(command) && !hasServed(own)));
        return usesSystem ? Objects.requireNonNull(system) : own;
    }

    /** What to tell a user whose command works with the folder {@code used}, and so misses their own isolations. */
    Optional<String> hiddenFrom(String command, String used, Path directory) {
        return system == null || used.equals(own) || !HiddenIsolations.SHOWN_BY.contains(command)
                ? Optional.empty()
                : HiddenIsolations.warning(directory.resolve(own), Path.of(used), part);
    }

    private boolean hasServed(String root) {
        for (String name : LEFT_BY_A_SERVICE) {
            if (new File(root + part + name).exists()) {
                return true;
            }
        }
        return false;
    }
}
