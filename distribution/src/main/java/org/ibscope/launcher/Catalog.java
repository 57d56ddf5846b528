package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.ibscope.launcher.BundleInfo.Origin;
import org.jspecify.annotations.Nullable;

/** Every bundle that is known: those of the installation, left out or not, and those in the deploy folder. */
final class Catalog {
    /** The bundle that runs commands. Every profile has it, with its group. */
    static final String CORE = "core-mad";

    final Path home;
    final Path deploy;
    final List<BundleInfo> bundles;
    private final Path folder;

    private Catalog(Path home, Path deploy, List<BundleInfo> bundles) {
        this.home = home;
        this.deploy = deploy;
        this.bundles = bundles;
        folder = home.resolve("bundles");
    }

    static Catalog read(Path home, Path deploy) throws IOException, LaunchException {
        BundleReader reader = new BundleReader();
        List<BundleInfo> bundles = BundleIndex.read(home, reader);
        for (Path jar : Folders.jarsIn(deploy)) {
            bundles.add(reader.read(jar, Origin.THIRD_PARTY, Origin.THIRD_PARTY));
        }
        return new Catalog(home, deploy, bundles);
    }

    Catalog with(List<BundleInfo> more) {
        List<BundleInfo> all = new ArrayList<>(more);
        all.addAll(bundles);
        return new Catalog(home, deploy, all);
    }

    /** The bundles that a word of a profile stands for: ibscope's own for "*", or one bundle, or a group. */
    List<BundleInfo> named(String word) {
        List<BundleInfo> named = new ArrayList<>();
        for (BundleInfo bundle : bundles) {
            if (word.equals("*")
                    ? bundle.origin == Origin.IBSCOPE
                    : bundle.origin != Origin.LIBRARY
                            && (bundle.name().equalsIgnoreCase(word) || bundle.groups.contains(word))) {
                named.add(bundle);
            }
        }
        return named;
    }

    /** The words that a profile may use. */
    Set<String> names() {
        Set<String> names = new TreeSet<>();
        for (BundleInfo bundle : bundles) {
            if (bundle.origin != Origin.LIBRARY && !bundle.symbolicName.isEmpty()) {
                names.add(bundle.name());
                names.addAll(bundle.groups);
            }
        }
        return names;
    }

    boolean isInstalled(BundleInfo bundle) {
        return bundle.origin != Origin.THIRD_PARTY || (bundle.jar.startsWith(folder) && !isDeployed(bundle));
    }

    private boolean isDeployed(BundleInfo bundle) {
        return deploy.equals(bundle.jar.getParent());
    }

    /**
     * The bundle that a jar is kept apart with, or null. A folder bundles/NAME/ holds the bundle NAME and the libraries
     * that only it uses. They take time to start, so they start together and only when they are needed.
     */
    @Nullable
    String apartWith(BundleInfo bundle) {
        return isInstalled(bundle) && bundle.jar.getNameCount() > folder.getNameCount() + 1
                ? bundle.jar.getName(folder.getNameCount()).toString()
                : null;
    }
}
