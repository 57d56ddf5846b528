package org.ibscope.launcher;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds what a bundle cannot do without, but the site has left out. */
final class MissingBundles {
    private final List<BundleInfo> known, available;
    private final Map<BundleInfo, Set<String>> offers = new HashMap<>();

    MissingBundles(List<BundleInfo> known, List<BundleInfo> available) {
        this.known = known;
        this.available = available;
    }

    /** For one command or for all, why it would not be there, as the framework properties that core-mad prints. */
    static Map<String, String> hints(Catalog catalog, Profile profile, @Nullable String only) {
        MissingBundles missing = new MissingBundles(catalog.bundles, profile.available());
        Map<String, String> hints = new HashMap<>();
        for (BundleInfo bundle : catalog.bundles) {
            List<String> commands = bundle.commands();
            if (only == null ? !commands.isEmpty() : commands.contains(only)) {
                String hint = "the bundle " + bundle.name() + " provides it, but " + missing.obstacle(bundle, profile);
                for (String command : commands) {
                    hints.put("ibscope.provider." + command, hint);
                }
            }
        }
        return hints;
    }

    private String obstacle(BundleInfo bundle, Profile profile) {
        if (!available.contains(bundle)) {
            return profile.bundles.contains(bundle)
                    ? "this installation lacks it"
                    : "the profile " + profile.file + " leaves that out";
        }
        SortedSet<String> missing = neededBy(bundle, true);
        return missing.isEmpty()
                ? "is not running"
                : "needs " + String.join(", ", missing) + ", which this site left out; see " + profile.file;
    }

    /** The names of those that it needs for a package or a mandatory service, itself or through others. */
    SortedSet<String> neededBy(BundleInfo bundle) {
        return neededBy(bundle, false);
    }

    private SortedSet<String> neededBy(BundleInfo bundle, boolean withOptional) {
        SortedSet<String> missing = new TreeSet<>();
        if (known.size() > available.size()) {
            search(bundle, withOptional, new HashSet<>(), missing);
        }
        return missing;
    }

    private void search(BundleInfo bundle, boolean withOptional, Set<BundleInfo> seen, Set<String> missing) {
        if (!seen.add(bundle)) {
            return;
        }
        if (!available.contains(bundle)) {
            missing.add(bundle.name());
        }
        Set<String> needs = new HashSet<>(bundle.imports);
        for (ComponentInfo component : bundle.components) {
            for (String service : component.required()) {
                // A service of a package that it imports optionally costs only some of its commands.
                if (withOptional
                        || !bundle.optionalImports.contains(
                                service.substring(0, Math.max(0, service.lastIndexOf('.'))))) {
                    needs.add(service);
                }
            }
        }
        // Those that are there come first, so that another is named only where none of them will do.
        List<BundleInfo> candidates = new ArrayList<>(available);
        candidates.addAll(known);
        for (BundleInfo other : candidates) {
            Set<String> offers = offers(other);
            if (!Collections.disjoint(offers, needs)) {
                needs.removeAll(offers);
                search(other, false, seen, missing);
            }
        }
    }

    private Set<String> offers(BundleInfo bundle) {
        return offers.computeIfAbsent(bundle, key -> {
            Set<String> names = new HashSet<>(bundle.exports);
            for (ComponentInfo component : bundle.components) {
                names.addAll(component.provides());
            }
            return names;
        });
    }
}
