package org.ibscope.launcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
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
    private static final String TOP = "ibscope";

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
                line.usage(System.out);
                return;
            }
            packager.write(home, Profile.find(home, packager.choice != null ? packager.choice : profile));
        } catch (ParameterException e) {
            throw new LaunchException(BAD_INPUT, e.getMessage() + " (see ibscope package --help)");
        } catch (IOException | InterruptedException e) {
            throw new LaunchException(BAD_INPUT, "cannot write " + packager.out + ": " + e.getMessage());
        }
    }

    private void write(Path home, Profile profile) throws IOException, InterruptedException, LaunchException {
        if (Files.isDirectory(out) || !Files.isDirectory(out.toAbsolutePath().resolveSibling("."))) {
            throw new IOException("it is a folder, or its folder is missing");
        }
        List<Path> jars = profile.jars(home, true);
        for (String bundle : profile.bundles) {
            if (jars.stream().noneMatch(jar -> jar.endsWith(bundle + ".jar"))) {
                throw new IOException("this installation lacks the bundle " + bundle);
            }
        }
        // Beside the result, so that it appears whole or not at all.
        Path stage = Files.createTempDirectory(out.toAbsolutePath().resolveSibling("."), ".ibscope");
        try {
            Path top = stage.resolve(TOP);
            List<Path> files = new ArrayList<>(jars);
            files.addAll(Deployer.jarsIn(home.resolve("lib")));
            Stream.of("bin/ibscope", "lib/archive.sh", "deploy/README")
                    .map(home::resolve)
                    .filter(Files::exists)
                    .forEach(files::add);
            if (Files.isDirectory(home.resolve("share"))) {
                try (Stream<Path> shared = Files.walk(home.resolve("share"))) {
                    shared.filter(file -> Files.isRegularFile(file) && !isManualOfLeftOut(file, profile))
                            .forEach(files::add);
                }
            }
            Catalog.COMMANDS.forEach((bundle, commands) -> commands.stream()
                    .map(home.resolve("compat")::resolve)
                    .filter(link -> profile.bundles.contains(bundle) && Files.exists(link))
                    .forEach(files::add));
            if (profile.file.equals(home.resolve("profiles/full" + Profile.SUFFIX))) {
                // Nothing is left out, so each of the other profiles can be chosen later.
                try (Stream<Path> profiles = Files.list(home.resolve("profiles"))) {
                    profiles.filter(file ->
                                    !file.equals(profile.file) && !file.endsWith(Profile.DEFAULT + Profile.SUFFIX))
                            .forEach(files::add);
                }
            }
            for (Path file : files) {
                copy(file, top.resolve(home.relativize(file)));
            }
            // Under its own name too, so that scripts which name it keep working.
            for (String name : Stream.of(Profile.DEFAULT + Profile.SUFFIX, String.valueOf(profile.file.getFileName()))
                    .distinct()
                    .toList()) {
                copy(profile.file.toRealPath(), top.resolve("profiles").resolve(name));
            }
            for (Path jar : extras) {
                requireBundle(jar);
                copy(jar.toRealPath(), top.resolve("deploy").resolve(jar.getFileName()));
            }
            Path archive = stage.resolve("archive");
            Process tar = new ProcessBuilder(
                            "tar",
                            "--owner=0",
                            "--group=0",
                            "--force-local",
                            "-czf",
                            archive.toString(),
                            "-C",
                            stage.toString(),
                            TOP)
                    .redirectErrorStream(true)
                    .start();
            String said = new String(tar.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (tar.waitFor() != 0) {
                throw new IOException(said.strip());
            }
            Files.move(archive, out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            BundleCache.deleteTree(stage);
        }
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

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.resolveSibling(".").normalize());
        Files.copy(from, to, LinkOption.NOFOLLOW_LINKS);
    }
}
