package org.ibscope.launcher;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.ibscope.caller.files.ClientFileSystem;
import org.jspecify.annotations.Nullable;

/** What the service was started with, and so which requests it can honour, and what its clients take from it. */
final class ServiceSetup {
    static final String OTHER_FABRIC = "has another fabric";

    private static final String SIM = "ibscope.sim", FAULTS = "ibscope.sim.faults", PROFILE = "ibscope.profile";
    private static final String LIBRARY = "ibscope.umad.library", LOG = "ibscope.log", LAUNCHER = "lib/launcher.jar";

    /** A client's value of these holds, and else the service's. */
    private static final List<String> INHERITED = List.of("ibscope.timeout", GlobalOptions.KEYS);

    /** A client never gets the service's value of these. */
    private static final List<String> PERSONAL =
            List.of("ibscope.terminals", "ibscope.colour", "ibscope.user", GlobalOptions.SOURCE, GlobalOptions.MAX_AGE);

    private final Path home;
    private final Path deploy;
    private final Map<String, String> properties;
    private final boolean simulated;

    /** Taken at the start, so that a file which has been edited since counts as another. */
    private final List<String> fabric;

    private final String profile, installation;

    /** The working folder and serve's words, for support-bundle. */
    private volatile String arguments = "";

    private volatile Handover handover = Handover.NOTHING;

    ServiceSetup(Path home, Path deploy, Profile profile, Map<String, String> properties) {
        this.home = home;
        this.deploy = deploy;
        this.properties = properties;
        this.simulated = "sim".equals(properties.get("ibscope.transport"));
        this.fabric = fabric(properties, Path.of(""));
        this.profile = stamp(profile.file);
        this.installation = stamp(home.resolve(LAUNCHER));
    }

    void startedWith(Collection<String> words) {
        StringJoiner all = new StringJoiner(",");
        all.add(URLEncoder.encode(Path.of("").toAbsolutePath().toString(), StandardCharsets.UTF_8));
        words.forEach(word -> all.add(URLEncoder.encode(word, StandardCharsets.UTF_8)));
        arguments = all.toString();
    }

    void watchesThrough(String device, int port) {
        handover = new Handover(
                device,
                Integer.toString(port),
                Path.of(properties.getOrDefault(StateFolders.ROOT, ""))
                        .toAbsolutePath()
                        .toString());
    }

    /**
     * Why the service cannot run this as the client would, if it cannot. A user who names the socket gets the service's
     * setup, apart from what the command line asks for. One who does not must get what a run of its own would give.
     *
     * @param directory the client's working folder, as it sees it
     * @param script the client's bin/ibscope
     * @param isSwap whether the command changes bundles, and so can mean nothing but the service
     */
    Optional<String> obstacle(GlobalOptions options, Path directory, Path script, boolean isSwap) {
        Map<String, String> asked = options.properties;
        boolean found = options.socket == null, asAlone = found && !isSwap;
        if (options.simulated ? !fabric(asked, directory).equals(fabric) : simulated && found) {
            return Optional.of(OTHER_FABRIC);
        }
        if (options.records()) {
            return Optional.of("cannot record one command's MADs");
        }
        if (asAlone && !stamp(script.resolveSibling("../" + LAUNCHER)).equals(installation)) {
            return Optional.of("is of another release or installation");
        }
        if ((asAlone || asked.containsKey(PROFILE))
                && !stamp(Profile.locate(home, asked.get(PROFILE), directory)).equals(profile)) {
            return Optional.of("has another profile");
        }
        String folder = asked.get("ibscope.deploy");
        if (folder != null
                && !ClientFileSystem.identity(directory.resolve(folder)).equals(ClientFileSystem.identity(deploy))) {
            return Optional.of("has another deploy folder");
        }
        String state = options.variables.get("IBSCOPE_STATE");
        // A simulated fabric lives in its service, and so its state does too.
        if (state != null
                && !simulated
                && StateFolders.areUsedBy(options.command())
                && !ClientFileSystem.identity(directory.resolve(state))
                        .equals(ClientFileSystem.identity(Path.of(handover.state())))) {
            return Optional.of("has another state folder");
        }
        if (differs(asked, LIBRARY)) {
            return Optional.of("has another IBSCOPE_UMAD_LIBRARY");
        }
        if (differs(asked, LOG)) {
            return Optional.of("has another IBSCOPE_LOG");
        }
        if (asAlone && !isOwnZone(options.variables.get("TZ"))) {
            return Optional.of("has another time zone");
        }
        String java = options.variables.getOrDefault("IBSCOPE_JAVA_OPTS", "");
        if (asAlone && java.contains("-Xmx") && !java.equals(System.getenv("IBSCOPE_JAVA_OPTS"))) {
            return Optional.of("has another limit on memory");
        }
        return List.copyOf(options.words).equals(List.of("shell"))
                        && asked.getOrDefault("ibscope.terminals", "").startsWith("01")
                ? Optional.of("cannot give an interactive shell")
                : Optional.empty();
    }

    private static boolean isOwnZone(@Nullable String variable) {
        String own = zone(System.getenv("TZ")), theirs = zone(variable);
        // An unknown name gives GMT.
        TimeZone named = TimeZone.getTimeZone(theirs);
        return theirs.equals(own) || (named.getID().equals(theirs) && named.hasSameRules(TimeZone.getDefault()));
    }

    /** Empty for the system's own. */
    private static String zone(@Nullable String variable) {
        return variable == null ? "" : variable.replaceFirst("^:?(/etc/localtime$)?", "");
    }

    /** Whether a run of its own would reach the fabric that the client means: the one it names, or else the service's. */
    boolean canRunAlone(GlobalOptions options) {
        return options.simulated
                || options.socket == null
                || (!simulated && (!properties.containsKey(LIBRARY) || options.properties.containsKey(LIBRARY)));
    }

    /** For a command that runs by itself. A simulator of its own has its own ports, unless it reads the same topology. */
    Handover handover(GlobalOptions options) {
        if (options.simulated != simulated) {
            return Handover.NOTHING;
        }
        Handover own = handover;
        String state = options.variables.containsKey("IBSCOPE_STATE") ? "" : own.state();
        return !simulated || String.valueOf(properties.get(SIM)).equals(String.valueOf(options.properties.get(SIM)))
                ? new Handover(own.device(), own.port(), state, options.records() ? forRecording(options) : Map.of())
                : new Handover("", "0", state);
    }

    /** A run that records cannot be the service's client, but should find what one does. */
    private Map<String, String> forRecording(GlobalOptions options) {
        Map<String, String> settings = new HashMap<>(properties);
        settings.keySet().retainAll(INHERITED);
        settings.computeIfPresent(
                GlobalOptions.KEYS,
                (name, folder) -> Path.of(folder).toAbsolutePath().toString());
        if (options.command().equals(GlobalOptions.SUPPORT)) {
            settings.put("ibscope.service.arguments", arguments);
        }
        return settings;
    }

    /** What a client has in place of the framework's properties. */
    Map<String, String> settings(GlobalOptions options, Path directory) {
        Map<String, String> settings = new HashMap<>(options.properties);
        settings.keySet().retainAll(INHERITED);
        PERSONAL.forEach(name -> settings.put(name, options.properties.getOrDefault(name, "")));
        settings.putAll(handover.localPort());
        String state = options.variables.get("IBSCOPE_STATE");
        if (state != null) {
            settings.putAll(StateFolders.properties(directory.resolve(state).toString(), simulated));
        }
        return settings;
    }

    Optional<String> hiddenFrom(GlobalOptions options, Path directory) {
        return new StateFolders(options.variables, simulated)
                .hiddenFrom(options.command(), handover.state(), directory);
    }

    private boolean differs(Map<String, String> asked, String key) {
        return asked.containsKey(key) && !asked.get(key).equals(properties.get(key));
    }

    private static List<String> fabric(Map<String, String> settings, Path directory) {
        return !"sim".equals(settings.get("ibscope.transport"))
                ? List.of()
                : Stream.of(SIM, FAULTS)
                        .map(settings::get)
                        .map(file -> file == null ? "" : stamp(directory.resolve(file)))
                        .toList();
    }

    /** Equal for one file with one content. A pipe is like no other file. */
    private static String stamp(Path file) {
        try {
            Map<String, Object> found = Files.readAttributes(file, "unix:isRegularFile,dev,ino,size,lastModifiedTime");
            if (Boolean.TRUE.equals(found.get("isRegularFile"))) {
                return new TreeMap<>(found).toString();
            }
        } catch (IOException e) {
            // A run of its own says what is wrong with it.
        }
        return UUID.randomUUID().toString();
    }
}
