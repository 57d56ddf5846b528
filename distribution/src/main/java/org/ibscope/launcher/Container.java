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
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;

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
        configuration.put("felix.cache.locking", "false");
        configuration.put("felix.resolver.parallelism", "1");
        felix = new FrameworkFactory().newFramework(configuration);
    }

    /** Starts the jars in some folders, and returns core-mad's entry point. A jar that fails costs only itself. */
    ToIntFunction<List<String>> start(List<Path> folders) throws LaunchException {
        try {
            felix.start();
            List<Bundle> bundles = new ArrayList<>();
            for (Path jar : jars(folders)) {
                try {
                    bundles.add(felix.getBundleContext().installBundle("reference:" + jar.toUri()));
                } catch (BundleException e) {
                    warn(jar.toString(), e);
                }
            }
            for (Bundle bundle : bundles) {
                try {
                    if (!NEVER_STARTED.equals(bundle.getSymbolicName())) {
                        bundle.start(Bundle.START_TRANSIENT);
                    }
                } catch (BundleException e) {
                    warn(String.valueOf(bundle.getSymbolicName()), e);
                }
            }
            return entryPoint();
        } catch (BundleException | IOException | InvalidSyntaxException e) {
            throw new LaunchException(CANNOT_START, "cannot start: " + e);
        }
    }

    private static List<Path> jars(List<Path> folders) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Path folder : folders.stream().filter(Files::isDirectory).toList()) {
            try (Stream<Path> files = Files.list(folder)) {
                files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(jars::add);
            }
        }
        return jars;
    }

    private static void warn(String bundle, BundleException e) {
        System.err.println("ibscope: " + bundle + " is not running: " + e.getMessage());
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
            try (Stream<Path> files = Files.walk(cache)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        } catch (BundleException | IOException | UncheckedIOException | InterruptedException e) {
            System.err.println("ibscope: could not clean up " + cache + ": " + e.getMessage());
        }
    }
}
