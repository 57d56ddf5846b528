package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ibscope.launcher.BundleInfo.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Tells the package command which files an installation of one profile consists of, by their paths in it. It is given
 * the profile and the jars to add, and refuses with an IllegalArgumentException. The service has JDK types because
 * bundles cannot see the launcher's classes.
 */
final class PackageContents implements BiFunction<Optional<String>, List<Path>, SortedMap<Path, Path>> {

    private final Catalog installed;
    private final Path home;
    private final @Nullable String profileInUse;

    PackageContents(Catalog installed, @Nullable String profileInUse) {
        this.installed = installed;
        this.profileInUse = profileInUse;
        home = installed.home;
    }

    @Override
    public SortedMap<Path, Path> apply(Optional<String> choice, List<Path> extraJars) {
        try {
            List<BundleInfo> extras = new ArrayList<>();
            for (Path jar : extraJars) {
                extras.add(readExtra(jar));
            }
            Catalog catalog = installed.with(extras);
            Profile profile = Profile.find(catalog, choice.orElse(profileInUse));
            List<BundleInfo> bundles = select(catalog, profile, extras);
            requireComplete(catalog, profile, bundles);
            return files(catalog, profile, bundles, extras);
        } catch (LaunchException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
        }
    }

    private static BundleInfo readExtra(Path jar) throws LaunchException {
        BundleInfo bundle = new BundleReader().read(jar, Origin.THIRD_PARTY, Origin.THIRD_PARTY);
        if (!Files.isReadable(jar)) {
            throw new LaunchException(ExitStatus.BAD_INPUT, jar + " is missing or not readable");
        }
        if (bundle.symbolicName.isEmpty() || !Folders.isJar(jar)) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT, jar + " is damaged, is no OSGi bundle, or is not named .jar");
        }
        return bundle;
    }

    /** Of the deploy folder, only what the profile names and no added jar replaces. */
    private static List<BundleInfo> select(Catalog catalog, Profile profile, List<BundleInfo> extras) {
        return profile.available().stream()
                .filter(bundle -> catalog.isInstalled(bundle)
                        || extras.contains(bundle)
                        || (profile.bundles.contains(bundle)
                                && extras.stream().noneMatch(extra -> extra.symbolicName.equals(bundle.symbolicName))))
                .toList();
    }

    private static void requireComplete(Catalog catalog, Profile profile, List<BundleInfo> bundles)
            throws LaunchException {
        for (BundleInfo bundle : catalog.bundles) {
            if (profile.bundles.contains(bundle) && !bundle.present) {
                throw new LaunchException(ExitStatus.BAD_INPUT, "this installation lacks the bundle " + bundle.name());
            }
        }
        MissingBundles missing = new MissingBundles(catalog.bundles, bundles);
        List<String> gaps = new ArrayList<>();
        for (BundleInfo bundle : bundles) {
            Set<String> needed = missing.neededBy(bundle);
            if (!needed.isEmpty()) {
                gaps.add(bundle.name() + " needs " + String.join(", ", needed));
            }
        }
        if (!gaps.isEmpty()) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT,
                    "the package would not work: " + String.join("; ", gaps) + ". Add what is needed to 'bundles' in "
                            + profile.file);
        }
    }

    private SortedMap<Path, Path> files(
            Catalog catalog, Profile profile, List<BundleInfo> bundles, List<BundleInfo> extras)
            throws IOException, LaunchException {
        SortedMap<Path, Path> named = new TreeMap<>();
        List<Path> files = commonFiles(profile);
        for (BundleInfo bundle : bundles) {
            if (catalog.isInstalled(bundle) && !extras.contains(bundle)) {
                files.add(bundle.jar);
            } else if (named.put(Path.of("deploy").resolve(bundle.jar.getFileName()), bundle.jar.toRealPath())
                    != null) {
                throw new LaunchException(ExitStatus.BAD_INPUT, "two jars are named " + bundle.jar.getFileName());
            }
            bundle.commands().forEach(command -> files.add(home.resolve("compat/" + command)));
        }
        if (files.stream().noneMatch(file -> file.endsWith("sqlite-jdbc.jar"))) {
            files.removeIf(file -> file.endsWith("libsqlitejdbc.so"));
        }
        catalog.bundles.stream()
                .filter(bundle -> bundle.origin == Origin.IBSCOPE && !bundles.contains(bundle))
                .flatMap(bundle -> bundle.commands().stream())
                .forEach(command -> files.remove(home.resolve("share/man/man1/ibscope-" + command + ".1")));
        files.stream().filter(Files::isRegularFile).forEach(file -> named.put(home.relativize(file), file));
        // Under its own name too, so that scripts which name it keep working.
        for (String name : List.of(Profile.DEFAULT + Profile.SUFFIX, String.valueOf(profile.file.getFileName()))) {
            named.put(Path.of("profiles", name), profile.file.toRealPath());
        }
        return named;
    }

    private List<Path> commonFiles(Profile profile) throws IOException {
        List<Path> files = new ArrayList<>(Folders.jarsIn(home.resolve("lib")));
        Stream.of("bin/ibscope", "lib/archive.sh", "lib/trial.sh", "deploy/README", BundleIndex.FILE)
                .map(home::resolve)
                .forEach(files::add);
        Folders.entries(home.resolve("lib")).stream()
                .filter(file -> file.getFileName().toString().startsWith("client-"))
                .forEach(files::add);
        // With full nothing is left out, so each of the other profiles can be chosen later, and vendors can build on
        // it.
        for (String folder : profile.file.equals(home.resolve("profiles/full" + Profile.SUFFIX))
                ? List.of("share", Main.NATIVE, "profiles", "sdk")
                : List.of("share", Main.NATIVE)) {
            if (Files.isDirectory(home.resolve(folder))) {
                try (Stream<Path> found = Files.walk(home.resolve(folder))) {
                    found.forEach(files::add);
                }
            }
        }
        return files;
    }
}
