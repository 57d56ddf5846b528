package org.ibscope.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The package command. It works on the installation's files, so it needs no framework. */
@Command(name = "ibscope package", description = "Write a distribution that holds only one profile's bundles.")
final class Packager {
    private static final int BAD_INPUT = 2;
    private static final Path TOP = Path.of("ibscope");

    @Option(
            names = "--profile",
            paramLabel = "NAME_OR_FILE",
            description = "What goes in. It becomes the package's default.")
    private @Nullable String choice;

    @Option(
            names = "--with",
            paramLabel = "JAR",
            description = "Put a vendor's bundle in its deploy folder. It may be repeated.")
    private List<Path> extras = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Parameters(paramLabel = "OUT.tar.gz")
    private Path out = Path.of("");

    static void run(Path home, @Nullable String profile, List<String> arguments) throws LaunchException {
        Packager packager = new Packager();
        CommandLine line = new CommandLine(packager).setExpandAtFiles(false);
        try {
            line.parseArgs(arguments.toArray(String[]::new));
            if (packager.help) {
                Main.print(line.getUsageMessage());
                return;
            }
            packager.write(home, Profile.find(home, packager.choice != null ? packager.choice : profile));
        } catch (ParameterException e) {
            throw new LaunchException(BAD_INPUT, e.getMessage() + " (see ibscope package --help)");
        } catch (IOException e) {
            throw new LaunchException(BAD_INPUT, "cannot write " + packager.out + ": " + LaunchException.cause(e));
        }
    }

    private void write(Path home, Profile profile) throws IOException, LaunchException {
        SortedMap<Path, Path> files = contents(home, profile);
        if (Files.exists(out) && !Files.isRegularFile(out)) {
            pack(files, out);
            return;
        }
        // Beside the result, so that it appears whole or not at all.
        Path target = Files.exists(out) ? out.toRealPath() : out;
        Path draft = target.resolveSibling(".ibscope-" + Long.toHexString(new SplittableRandom().nextLong()));
        draft.toFile().deleteOnExit();
        pack(files, Files.createFile(draft));
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void pack(SortedMap<Path, Path> files, Path archive) throws IOException {
        try (OutputStream file = Files.newOutputStream(archive, StandardOpenOption.WRITE);
                OutputStream packed = new GZIPOutputStream(file, 1 << 16)) {
            Tar.write(files, packed);
        }
    }

    /** The files by their names in the archive. */
    private SortedMap<Path, Path> contents(Path home, Profile profile) throws IOException, LaunchException {
        SortedMap<Path, Path> named = new TreeMap<>();
        for (Path file : installedFiles(home, profile)) {
            named.put(TOP.resolve(home.relativize(file)), file);
        }
        // Under its own name too, so that scripts which name it keep working.
        for (String name : List.of(Profile.DEFAULT + Profile.SUFFIX, String.valueOf(profile.file.getFileName()))) {
            named.put(TOP.resolve("profiles").resolve(name), profile.file.toRealPath());
        }
        for (Path jar : extras) {
            requireBundle(jar);
            if (named.put(TOP.resolve("deploy").resolve(jar.getFileName()), jar.toRealPath()) != null) {
                throw new IOException("two jars are named " + jar.getFileName());
            }
        }
        return named;
    }

    private static List<Path> installedFiles(Path home, Profile profile) throws IOException {
        List<Path> files = new ArrayList<>(profile.jars(home, true));
        for (String bundle : profile.bundles) {
            if (files.stream().noneMatch(jar -> jar.endsWith(bundle + ".jar"))) {
                throw new IOException("this installation lacks the bundle " + bundle);
            }
            Catalog.COMMANDS
                    .getOrDefault(bundle, List.of())
                    .forEach(command -> files.add(home.resolve("compat").resolve(command)));
        }
        files.addAll(Deployer.jarsIn(home.resolve("lib")));
        Stream.of("bin/ibscope", "lib/archive.sh", "lib/trial.sh", "deploy/README")
                .map(home::resolve)
                .forEach(files::add);
        // With full nothing is left out, so each of the other profiles can be chosen later.
        for (String folder : profile.file.equals(home.resolve("profiles/full" + Profile.SUFFIX))
                ? List.of("share", "profiles")
                : List.of("share")) {
            if (Files.isDirectory(home.resolve(folder))) {
                try (Stream<Path> found = Files.walk(home.resolve(folder))) {
                    found.filter(file -> !isManualOfLeftOut(file, profile)).forEach(files::add);
                }
            }
        }
        return files.stream().filter(Files::isRegularFile).toList();
    }

    private static boolean isManualOfLeftOut(Path file, Profile profile) {
        return Catalog.COMMANDS.entrySet().stream()
                .filter(bundle -> !profile.bundles.contains(bundle.getKey()))
                .flatMap(bundle -> bundle.getValue().stream())
                .anyMatch(command -> file.endsWith("ibscope-" + command + ".1"));
    }

    private static void requireBundle(Path jar) throws LaunchException {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            if (manifest == null
                    || manifest.getMainAttributes().getValue("Bundle-SymbolicName") == null
                    || !jar.toString().endsWith(".jar")) {
                throw new LaunchException(BAD_INPUT, jar + " is no OSGi bundle, or is not named .jar");
            }
        } catch (IOException e) {
            throw new LaunchException(BAD_INPUT, jar + " is missing, damaged or no jar");
        }
    }
}
