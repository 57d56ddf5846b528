package org.ibscope.launcher;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.FrameworkWiring;

/** A running Felix, with a bundle cache of its own that goes when it does. */
final class Container {
    private static final int CANNOT_START = 3;
    private static final long STOP_MILLIS = 5000;

    /** From the launcher's class path: SLF4J needs no SPI Fly there, and picocli loads faster. */
    private static final String SHARED_PACKAGES =
            "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20,picocli;version=4.7.7";

    /** Only its classes are used. Started, it would open a console of its own. */
    private static final String NEVER_STARTED = "org.apache.felix.gogo.jline";

    private final Path cache;
    private final Framework felix;

    Container(Map<String, String> properties) throws LaunchException {
        try {
            cache = Files.createDirectory(
                    Path.of(
                            System.getProperty("java.io.tmpdir"),
                            "ibscope-" + ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime())),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw new LaunchException(
                    CANNOT_START,
                    "cannot make a folder in " + System.getProperty("java.io.tmpdir")
                            + "; name a writable one in TMPDIR");
        }
        Map<String, String> configuration = new HashMap<>(properties);
        configuration.put(Constants.FRAMEWORK_STORAGE, cache.toString());
        configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SHARED_PACKAGES);
        // Declarative Services would print a stack trace each time that a component throws; bundles says it in a line.
        configuration.put("ds.log.enabled", String.valueOf("debug".equalsIgnoreCase(System.getenv("IBSCOPE_LOG"))));
        configuration.put("felix.cache.locking", "false");
        configuration.put("felix.resolver.parallelism", "1");
        felix = new FrameworkFactory().newFramework(configuration);
    }

    /**
     * Starts some jars and those in the deploy folder, and returns core-mad's entry point. A jar that fails costs only itself.
     *
     * @param watch whether to follow later changes to that folder
     */
    ToIntFunction<List<String>> start(List<Path> jars, Path deploy, boolean watch) throws LaunchException {
        try {
            felix.start();
            BundleContext context = felix.getBundleContext();
            Problems problems = new Problems();
            context.registerService(
                    Supplier.class.getName(), problems, FrameworkUtil.asDictionary(Map.of("ibscope.problems", "true")));
            List<Bundle> bundles = new ArrayList<>();
            for (Path jar : jars) {
                try {
                    bundles.add(context.installBundle("reference:" + jar.toUri()));
                } catch (BundleException e) {
                    problems.report(jar.toString(), e);
                }
            }
            // One pass is quicker than one for each. Starting tells why any is left unresolved.
            felix.adapt(FrameworkWiring.class).resolveBundles(bundles);
            bundles.stream()
                    .filter(bundle -> !NEVER_STARTED.equals(bundle.getSymbolicName()))
                    .forEach(problems::start);
            Deployer deployer = new Deployer(context, deploy, problems);
            deployer.load();
            if (watch) {
                deployer.watch();
            }
            return entryPoint();
        } catch (BundleException | InterruptedException | InvalidSyntaxException e) {
            throw new LaunchException(CANNOT_START, "cannot start: " + e);
        }
    }

    List<Bundle> bundles() {
        return List.of(felix.getBundleContext().getBundles());
    }

    static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    @SuppressWarnings("unchecked") // The service's property stands for its type arguments.
    private ToIntFunction<List<String>> entryPoint() throws InvalidSyntaxException, LaunchException {
        BundleContext context = felix.getBundleContext();
        ServiceReference<?>[] references =
                context.getServiceReferences(ToIntFunction.class.getName(), "(ibscope.entry=true)");
        if (references == null) {
            throw new LaunchException(CANNOT_START, "the bundle core-mad is not running; the installation is damaged");
        }
        return (ToIntFunction<List<String>>) context.getService(references[0]);
    }

    void stop() {
        try {
            felix.stop();
            felix.waitForStop(STOP_MILLIS);
            deleteTree(cache);
        } catch (BundleException | IOException | UncheckedIOException | InterruptedException e) {
            System.err.println("ibscope: could not clean up " + cache + ": " + e.getMessage());
        }
    }
}
