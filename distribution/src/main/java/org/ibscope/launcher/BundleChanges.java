package org.ibscope.launcher;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.startlevel.BundleStartLevel;

/** Changes the service's bundles. It is no bundle's command, so that it can start core-mad again. */
final class BundleChanges {
    private static final int MAX_JAR = 256 << 20;
    private static final List<String> ACTIONS = List.of("install", "update", "stop", "start", "uninstall");

    private record Jar(String typed, Path file, String symbolicName, Supplier<InputStream> content) {}

    private final BundleContext context;
    private final BundleProblems problems;

    BundleChanges(BundleContext context, BundleProblems problems) {
        this.context = context;
        this.problems = problems;
    }

    static boolean isAskedBy(List<String> words) {
        List<String> plain = withoutJson(words);
        return plain.size() > 1
                && plain.get(0).equals("bundles")
                && ACTIONS.contains(plain.get(1))
                && !GlobalOptions.asksForHelp(words);
    }

    private static List<String> withoutJson(List<String> words) {
        return words.stream().filter(word -> !word.equals("--json")).toList();
    }

    /** Returns the exit status. The client is asked and told only outside the lock, since it may be stuck. */
    int run(List<String> words, Path directory, Consumer<String> out, Consumer<String> err) throws LaunchException {
        List<String> plain = withoutJson(words);
        String action = plain.get(1);
        List<String> operands = plain.subList(2, plain.size());
        boolean isUpdate = action.equals("update");
        if (operands.isEmpty() || operands.size() > (isUpdate ? 2 : 1)) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT,
                    "bundles " + action + " takes "
                            + (isUpdate
                                    ? "a bundle, a jar or both"
                                    : action.equals("install") ? "one jar" : "one bundle")
                            + " (see bundles --help)");
        }
        String first = operands.get(0);
        Bundle bundle;
        try {
            if (action.equals("install")) {
                bundle = install(read(first, directory));
            } else if (!isUpdate) {
                bundle = change(action, find(first));
            } else if (operands.size() == 1 && (first.endsWith(".jar") || first.contains("/"))) {
                Jar jar = read(first, directory);
                bundle = update(find(jar.symbolicName), jar);
            } else {
                Bundle old = find(first);
                bundle = update(
                        old,
                        operands.size() == 2
                                ? read(operands.get(1), directory)
                                : read(BundleProblems.file(old.getLocation()), Path.of("")));
            }
        } catch (BundleException | IllegalStateException e) {
            throw new LaunchException(ExitStatus.BAD_INPUT, "cannot " + action + " " + first + ": " + e.getMessage());
        }
        String label = Printable.of(name(bundle) + " " + bundle.getVersion());
        String problem = problems.get().get(bundle.getLocation());
        if (problem != null) {
            err.accept(label + " is not running: " + problem);
            return ExitStatus.FAILED;
        }
        out.accept(label
                + (bundle.getState() == Bundle.ACTIVE
                        ? " is running"
                        : bundle.getState() == Bundle.UNINSTALLED ? " is uninstalled" : " is stopped"));
        return 0;
    }

    private synchronized Bundle install(Jar jar) throws BundleException {
        String location = Path.of(jar.file.toString()).normalize().toUri().toString();
        for (Bundle other : context.getBundles()) {
            if (jar.symbolicName.equals(other.getSymbolicName()) || location.equals(other.getLocation())) {
                throw new BundleException("it is there already, as " + name(other) + "; 'bundles update' replaces it");
            }
        }
        Bundle bundle = context.installBundle(location, jar.content.get());
        problems.start(bundle);
        startWaiting();
        return bundle;
    }

    private synchronized Bundle update(Bundle bundle, Jar jar) throws BundleException, LaunchException {
        if (!jar.symbolicName.equals(bundle.getSymbolicName())) {
            throw new BundleException(jar.typed + " holds another bundle, " + jar.symbolicName);
        }
        boolean wasRunning = bundle.getState() == Bundle.ACTIVE;
        InputStream before = BundleJar.of(bundle);
        replace(bundle, jar.content.get());
        String problem = problems.get().get(bundle.getLocation());
        if (wasRunning && problem != null) {
            replace(bundle, before);
            throw new LaunchException(
                    ExitStatus.FAILED,
                    Printable.of("the update was undone, since " + jar.typed + " cannot start: " + problem));
        }
        return bundle;
    }

    private void replace(Bundle bundle, InputStream content) throws BundleException {
        boolean wanted = isWanted(bundle);
        // Stopped throughout, so that what needs it starts again only once.
        bundle.stop();
        try {
            bundle.update(content);
            problems.forget(bundle.getLocation());
            Deployer.refresh(context, List.of(bundle));
        } finally {
            if (wanted) {
                problems.start(bundle);
            }
            startWaiting();
        }
    }

    private synchronized Bundle change(String action, Bundle bundle) throws BundleException {
        switch (action) {
            case "start" -> problems.start(bundle);
            case "stop" -> {
                bundle.stop();
                problems.forget(bundle.getLocation());
            }
            default -> {
                bundle.uninstall();
                problems.forget(bundle.getLocation());
                Deployer.refresh(context, List.of(bundle));
            }
        }
        startWaiting();
        return bundle;
    }

    /** Those that lack an import get another try, or else a line that says so. */
    private void startWaiting() {
        Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getState() != Bundle.ACTIVE && isWanted(bundle))
                .forEach(problems::start);
    }

    private static boolean isWanted(Bundle bundle) {
        return bundle.adapt(BundleStartLevel.class).isPersistentlyStarted();
    }

    /** By the id or the name that the list shows. The libraries, which it leaves out, cannot be swapped. */
    private Bundle find(String text) throws LaunchException {
        List<Bundle> found = Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getBundleId() != 0)
                .filter(bundle -> !bundle.getLocation().startsWith(Container.COPIED)
                        || !name(bundle).equals(bundle.getSymbolicName()))
                .filter(bundle -> Arrays.asList(
                                Long.toString(bundle.getBundleId()), name(bundle), bundle.getSymbolicName())
                        .contains(text))
                .toList();
        if (found.size() != 1) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT,
                    (found.isEmpty()
                                    ? "the service has no bundle '" + text + "'"
                                    : "give the id of one of the bundles named '" + text + "'")
                            + "; 'ibscope bundles' lists them");
        }
        return found.get(0);
    }

    private static String name(Bundle bundle) {
        return BundleInfo.shortName(String.valueOf(bundle.getSymbolicName()));
    }

    /** Reads all of it, so that a damaged jar is refused before anything is stopped. */
    private static Jar read(String typed, Path directory) throws LaunchException {
        try {
            Path file = directory.resolve(typed);
            byte[] bytes;
            try (InputStream in = Files.newInputStream(file)) {
                bytes = in.readNBytes(MAX_JAR);
            }
            try (JarInputStream jar = new JarInputStream(new ByteArrayInputStream(bytes))) {
                Manifest manifest = jar.getManifest();
                String name =
                        manifest == null ? null : manifest.getMainAttributes().getValue("Bundle-SymbolicName");
                if (name == null) {
                    throw new LaunchException(
                            ExitStatus.BAD_INPUT,
                            typed + " is no OSGi bundle: it has no manifest with a Bundle-SymbolicName");
                }
                while (jar.getNextEntry() != null) {
                    jar.closeEntry();
                }
                return new Jar(
                        typed, file, name.replaceFirst(";.*", "").strip(), () -> new ByteArrayInputStream(bytes));
            }
        } catch (FileSystemException e) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT, "cannot read " + typed + ": it is missing, a folder or not readable");
        } catch (IOException | IllegalArgumentException e) {
            throw new LaunchException(
                    ExitStatus.BAD_INPUT,
                    typed + " is damaged or no jar: " + Objects.toString(e.getMessage(), "it breaks off"));
        }
    }
}
