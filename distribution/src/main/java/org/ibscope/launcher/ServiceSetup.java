package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** What the service was started with, and so which requests it can honour. */
final class ServiceSetup {
    private static final String SIM = "ibscope.sim", FAULTS = "ibscope.sim.faults", PROFILE = "ibscope.profile";
    private static final String LIBRARY = "ibscope.umad.library", LOG = "ibscope.log";

    private final Path home;
    private final Path deploy;
    private final Map<String, String> properties;
    private final String view = FileView.describe(FileView.facts());

    /** Taken at the start, so that a file which has been edited since counts as another. */
    private final List<String> fabric;

    private final String profile;

    ServiceSetup(Path home, Path deploy, Profile profile, Map<String, String> properties) {
        this.home = home;
        this.deploy = deploy;
        this.properties = properties;
        this.fabric = fabric(properties, Path.of(""));
        this.profile = stamp(profile.file);
    }

    /** Why the service cannot run this as the client would, if it cannot. */
    Optional<String> obstacle(ClientRequest request, GlobalOptions options) {
        Map<String, String> asked = options.given;
        List<String> words = List.copyOf(options.words);
        Path directory = request.directory();
        if (isSimulated(asked) && !fabric(asked, directory).equals(fabric)) {
            return Optional.of("has another fabric");
        }
        if (asked.containsKey(PROFILE)
                && !stamp(directory.resolve(Profile.locate(home, asked.get(PROFILE))))
                        .equals(profile)) {
            return Optional.of("has another profile");
        }
        String folder = asked.get("ibscope.deploy");
        if (folder != null && !FileView.identify(directory.resolve(folder)).equals(FileView.identify(deploy))) {
            return Optional.of("has another deploy folder");
        }
        if (differs(asked, LIBRARY)) {
            return Optional.of("has another IBSCOPE_UMAD_LIBRARY");
        }
        if (differs(asked, LOG)) {
            return Optional.of("has another IBSCOPE_LOG");
        }
        if (words.equals(List.of("shell"))
                && asked.getOrDefault("ibscope.terminals", "").startsWith("01")) {
            return Optional.of("cannot give an interactive shell");
        }
        return words.get(0).equals("shell") && seesOtherFiles(request) && canRunAlone(options)
                ? Optional.of("sees other files")
                : Optional.empty();
    }

    /** Whether a run of its own would reach the fabric that the client means: the one it names, or else the service's. */
    boolean canRunAlone(GlobalOptions options) {
        return isSimulated(options.given)
                || (!isSimulated(properties)
                        && (!properties.containsKey(LIBRARY) || options.given.containsKey(LIBRARY)));
    }

    boolean isSimulated() {
        return isSimulated(properties);
    }

    boolean seesOtherFiles(ClientRequest request) {
        return !request.view().equals(view);
    }

    private boolean differs(Map<String, String> asked, String key) {
        return asked.containsKey(key) && !Objects.equals(asked.get(key), properties.get(key));
    }

    private static boolean isSimulated(Map<String, String> settings) {
        return "sim".equals(settings.get("ibscope.transport"));
    }

    private static List<String> fabric(Map<String, String> settings, Path directory) {
        return !isSimulated(settings)
                ? List.of()
                : Stream.of(SIM, FAULTS)
                        .map(settings::get)
                        .map(file -> file == null ? "" : stamp(directory.resolve(file)))
                        .toList();
    }

    /** A pipe, or a name that means something else to each process, is like no other file. */
    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isRegularFile() && !file.toString().matches("/dev/(std|fd/).*|/proc/.*")) {
                return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
            }
        } catch (IOException e) {
            // A run of its own says what is wrong with it.
        }
        return UUID.randomUUID().toString();
    }
}
