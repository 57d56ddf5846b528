package org.ibscope.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a jar declares. {@link BundleReader} or {@link BundleIndex} fills it in, and nothing changes it afterwards. */
final class BundleInfo {
    private static final String OWN = "org.ibscope.";

    enum Origin {
        /** A bundle of ibscope. A profile may leave it out. */
        IBSCOPE,
        /** A library that ibscope ships. */
        LIBRARY,
        /** A jar that a site has added, to the deploy folder or among ours. It runs under any profile. */
        THIRD_PARTY
    }

    final Path jar;
    final String symbolicName;
    final Origin origin;

    /** The names that stand for this bundle in a profile, besides its own. */
    final List<String> groups = new ArrayList<>();

    /** Packages, and extenders such as Declarative Services. */
    final List<String> exports = new ArrayList<>(), imports = new ArrayList<>(), optionalImports = new ArrayList<>();

    final List<ComponentInfo> components = new ArrayList<>();

    boolean hasActivator;

    /** Whether it may do or need something that its declarations do not show. */
    boolean opaque;

    /** False for a bundle that only the index knows, since it was left out of the package. */
    boolean present = true;

    BundleInfo(Path jar, String symbolicName, Origin origin) {
        this.jar = jar;
        this.symbolicName = symbolicName;
        this.origin = origin;
    }

    static boolean isOwn(String symbolicName) {
        return symbolicName.startsWith(OWN);
    }

    /** As {@code ibscope bundles} shows it. */
    String name() {
        return shortName(symbolicName);
    }

    static String shortName(String symbolicName) {
        return isOwn(symbolicName) ? symbolicName.substring(OWN.length()) : symbolicName;
    }

    List<String> commands() {
        List<String> commands = new ArrayList<>();
        for (ComponentInfo component : components) {
            commands.addAll(component.commands());
        }
        return commands;
    }
}
