package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.ibscope.command.Commands;
import org.ibscope.command.Streams;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/**
 * Runs a command of the built distribution in the test's own JVM, which saves the start of a process. The bundles are
 * installed once and restarted for each run, so each run has new components and a fresh simulator.
 *
 * <p>The launcher takes no part. Use {@link Outcome#ibscope} to test it, profiles, the deploy folder, the environment,
 * signals or a real transport, and for a command that installs or updates a bundle. The working folder is the
 * JVM's own, so give a file that the command writes an absolute path.
 */
final class InProcess {
    /** The global options that take a value, and the framework property that each one sets. */
    private static final Map<String, String> OPTIONS = Map.of(
            "--sim", "ibscope.sim",
            "--faults", "ibscope.sim.faults",
            "--record", "ibscope.record",
            "--replay", "ibscope.replay",
            "--keys", "ibscope.keys",
            "--source", "ibscope.source",
            "--timeout", "ibscope.timeout");

    /** If started, it would open a console of its own. */
    private static final String NEVER_STARTED = "org.apache.felix.gogo.jline";

    /** What every bundle may import without a bundle that exports it. */
    private static final String SHARED_PACKAGES =
            "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20,picocli;version=4.7.7,org.ibscope.caller";

    private static BundleContext framework;

    private InProcess() {}

    /** Takes the arguments of bin/ibscope. Of the global options, it knows --demo, --sim, --faults, --record, --replay, --keys, --source and --timeout. */
    static Outcome ibscope(Object... arguments) {
        return ibscopeIn(Path.of("").toAbsolutePath(), arguments);
    }

    /** The same in a working folder, which holds for the command's own arguments but not for the global options. */
    static synchronized Outcome ibscopeIn(Path folder, Object... arguments) {
        Deque<String> words =
                new ArrayDeque<>(Arrays.stream(arguments).map(String::valueOf).toList());
        Map<String, String> properties = takeGlobalOptions(words);
        properties.put("ibscope.state", Outcome.scratchFolder().toString());

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        FutureTask<Integer> command = new FutureTask<>(() -> run(List.copyOf(words), folder, out, err));
        Thread thread = new Thread(command, "in-process");
        thread.setDaemon(true);

        PrintStream testErr = System.err;
        Locale testLocale = Locale.getDefault();
        try {
            // Felix takes a framework property that it does not have from the system's properties.
            properties.forEach(System::setProperty);
            // The log goes to System.err, and in a process it is part of what a test sees.
            System.setErr(new PrintStream(err, true, UTF_8));
            Locale.setDefault(Locale.ROOT);
            thread.start();
            int status = command.get(Outcome.LIMIT_MINUTES, TimeUnit.MINUTES);
            return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8)).withoutStackTrace();
        } catch (ExecutionException | InterruptedException | TimeoutException e) {
            command.cancel(true);
            // Its bundles may still be running, so the next run gets another framework.
            framework = null;
            throw new AssertionError(Arrays.toString(arguments) + " failed, after: " + err.toString(UTF_8), e);
        } finally {
            Locale.setDefault(testLocale);
            System.setErr(testErr);
            properties.keySet().forEach(System::clearProperty);
        }
    }

    private static Map<String, String> takeGlobalOptions(Deque<String> words) {
        // No transport has this name, so a test that forgets --demo cannot reach a real fabric.
        Map<String, String> properties = new HashMap<>(Map.of("ibscope.transport", "none"));
        while (words.element().startsWith("-")) {
            String[] option = words.remove().split("=", 2);
            if (OPTIONS.containsKey(option[0])) {
                properties.put(OPTIONS.get(option[0]), option.length == 2 ? option[1] : words.remove());
            } else if (!option[0].equals("--demo")) {
                throw new IllegalArgumentException(option[0] + " needs the launcher: use Outcome.ibscope");
            }
            if (option[0].equals("--demo") || option[0].equals("--sim")) {
                properties.put("ibscope.transport", "sim");
            } else if (option[0].equals("--replay")) {
                properties.put("ibscope.transport", "replay");
            }
        }
        return properties;
    }

    private static int run(List<String> words, Path folder, OutputStream out, OutputStream err)
            throws BundleException, InvalidSyntaxException, IOException, ReflectiveOperationException {
        if (framework == null) {
            framework = installBundles();
        }
        BundleContext context = framework;
        List<Bundle> started = new ArrayList<>();
        try {
            for (Bundle bundle : context.getBundles()) {
                if (bundle.getBundleId() != Constants.SYSTEM_BUNDLE_ID
                        && !NEVER_STARTED.equals(bundle.getSymbolicName())) {
                    bundle.start(Bundle.START_TRANSIENT);
                    started.add(0, bundle);
                }
            }
            // The bundles have their own copies of the API's classes, so it takes reflection to call them.
            ServiceReference<?> commands = context.getAllServiceReferences(Commands.class.getName(), null)[0];
            Class<?> streamsType = commands.getBundle().loadClass(Streams.class.getName());
            Object streams = streamsType
                    .getConstructor(
                            InputStream.class,
                            OutputStream.class,
                            OutputStream.class,
                            Path.class,
                            boolean.class,
                            boolean.class)
                    .newInstance(InputStream.nullInputStream(), out, err, folder, false, false);
            return (int) commands.getBundle()
                    .loadClass(Commands.class.getName())
                    .getMethod("run", String.class, List.class, streamsType)
                    .invoke(context.getService(commands), words.get(0), words.subList(1, words.size()), streams);
        } finally {
            for (Bundle bundle : started) {
                bundle.stop(Bundle.STOP_TRANSIENT);
            }
        }
    }

    private static BundleContext installBundles() throws BundleException, IOException {
        Framework felix = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        Outcome.scratchFolder().toString(),
                        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                        SHARED_PACKAGES,
                        // A JVM has one set of URL handlers, and Pax Exam's framework needs it.
                        "felix.service.urlhandlers",
                        "false",
                        "ds.log.enabled",
                        "false"));
        felix.start();
        try (Stream<Path> files = Files.walk(Outcome.HOME.resolve("bundles"))) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                felix.getBundleContext().installBundle("reference:" + jar.toUri());
            }
        }
        return felix.getBundleContext();
    }
}
