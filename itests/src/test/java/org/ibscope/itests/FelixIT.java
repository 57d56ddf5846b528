package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.ibscope.command.Commands;
import org.ibscope.command.Streams;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.wiring.BundleWiring;

/** The distribution's bundles in Felix, used as another bundle would use them. Pax Exam needs JUnit 4. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class FelixIT {
    @Inject
    public BundleContext context;

    @Inject
    public Commands commands;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @Configuration
    public Option[] configure() throws IOException {
        List<Option> options = new ArrayList<>(List.of(
                CoreOptions.junitBundles(),
                CoreOptions.frameworkProperty("ibscope.transport").value("sim"),
                CoreOptions.frameworkProperty("ibscope.state")
                        .value(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "state")
                                .toString()),
                CoreOptions.systemPackages("org.slf4j;version=2.0.20", "picocli;version=4.7.7", "org.ibscope.caller")));
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("root"), "distribution/target/ibscope/bundles")
                .normalize())) {
            // package needs a service of the launcher.
            files.filter(jar -> Files.isRegularFile(jar) && !jar.getParent().endsWith("package"))
                    .forEach(jar -> options.add(CoreOptions.bundle(jar.toUri().toString())
                            .start(!jar.toString().endsWith("gogo.jline.jar"))));
        }
        return options.toArray(Option[]::new);
    }

    private List<Bundle> ours() {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName().startsWith("org.ibscope."))
                .toList();
    }

    private Bundle bundle(String name) {
        return ours().stream()
                .filter(bundle -> bundle.getSymbolicName().equals("org.ibscope." + name))
                .findAny()
                .orElseThrow();
    }

    private int run(String name, String... arguments) {
        return commands.run(
                name,
                List.of(arguments),
                new Streams(InputStream.nullInputStream(), output, output, Path.of(""), false, false));
    }

    @Test
    public void everyBundleStartsExportsNothingInternalAndImportsNoTransportOrVendor() throws IOException {
        try (Stream<Path> modules = Files.list(Path.of(System.getProperty("root"), "bundles"))) {
            assertEquals(
                    modules.filter(module -> Files.exists(module.resolve("pom.xml")))
                            .filter(module -> !module.endsWith("all") && !module.endsWith("package"))
                            .count(),
                    ours().size());
        }
        for (Bundle bundle : ours()) {
            assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
            assertFalse(String.valueOf(bundle.getHeaders().get(Constants.EXPORT_PACKAGE))
                    .contains("internal"));
            bundle.adapt(BundleWiring.class)
                    .getRequiredWires("osgi.wiring.package")
                    .forEach(wire -> assertFalse(
                            wire.toString(),
                            wire.getProvider().getSymbolicName().matches("org\\.ibscope\\.(transport|vendor)-.*")));
        }
    }

    @Test
    public void servicesScanTheFabric() {
        MadService mad = context.getService(context.getServiceReference(MadService.class));
        Discovery discovery = context.getService(context.getServiceReference(Discovery.class));
        try (MadSession session = mad.open(SessionOptions.DEFAULT)) {
            assertEquals(
                    192, discovery.scan(session, true, status -> {}).links().size());
        }
    }

    @Test
    public void aCheckJoinsByBeingRegisteredAndLeavesAgain() {
        ServiceRegistration<Check> registration = context.registerService(
                Check.class,
                new Check() {
                    @Override
                    public String id() {
                        return "visitor";
                    }

                    @Override
                    public List<Finding> run(Snapshot snapshot) {
                        return List.of(new Finding(
                                Severity.INFO, "saw " + snapshot.fabric().census(), "none", List.of()));
                    }
                },
                null);
        assertEquals(1, run("check"));
        assertTrue(output.toString(UTF_8).contains("INFO visitor: saw 10 switches"));
        registration.unregister();
        output.reset();
        assertEquals(1, run("check"));
        assertFalse(output.toString(UTF_8).contains("visitor"));
    }

    @Test
    public void commandsComeAndGoWithTheirBundleInGogoToo() throws BundleException {
        bundle("port-tools").stop();
        assertFalse(commands.names().contains("ibstat"));
        assertEquals(2, run("shell", "-c", "ib:ibstat"));
        bundle("port-tools").start();
        assertEquals(0, run("shell", "-c", "ib:ibstat"));
    }

    @Test
    public void everyBundleButCoreMadCanBeStoppedAndStarted() throws BundleException {
        List<String> before = commands.names();
        for (Bundle bundle : ours()) {
            if (!bundle.equals(bundle("core-mad"))) {
                bundle.stop();
                output.reset();
                run("bundles");
                assertTrue(Pattern.compile(" " + bundle.getBundleId() + " .*NOT RUNNING")
                        .matcher(output.toString(UTF_8))
                        .find());
                bundle.start();
                output.reset();
                run("bundles");
                assertFalse(output.toString(UTF_8).contains("waits for"));
                assertEquals(before, commands.names());
                assertEquals(1, run("check"));
            }
        }
    }

    @Test(timeout = 60_000)
    public void aCommandEndsWhenItsBundleGoes() throws Exception {
        CompletableFuture<Integer> watch =
                CompletableFuture.supplyAsync(() -> run("counters", "--watch", "--interval", "0.1", "--top", "1"));
        while (output.size() == 0) {
            Thread.sleep(10);
        }
        bundle("pma").stop();
        try {
            assertEquals(3, (int) watch.get());
        } finally {
            bundle("pma").start();
        }
        assertTrue(output.toString(UTF_8).contains("was stopped or replaced"));
    }

    @Test(timeout = 240_000)
    public void aBundleIsUpdatedAHundredTimesUnderScansAndLeavesNothingBehind() throws Exception {
        Bundle example = context.installBundle(
                Path.of(System.getProperty("root"), "examples/vendor-example/target/vendor-example.jar")
                        .normalize()
                        .toUri()
                        .toString());
        example.start();
        assertEquals(1, run("check"));
        AtomicBoolean updating = new AtomicBoolean(true);
        FutureTask<Set<Integer>> scans = new FutureTask<>(() -> {
            Set<Integer> statuses = new HashSet<>();
            while (updating.get()) {
                statuses.add(run("check"));
            }
            return statuses;
        });
        int threads = Thread.getAllStackTraces().size();
        int files = openFiles();
        new Thread(scans).start();
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        try {
            for (int i = 0; i < 100; i++) {
                loaders.add(
                        new WeakReference<>(example.adapt(BundleWiring.class).getClassLoader()));
                example.update();
                assertEquals(0, run("uptime", "3"));
            }
        } finally {
            updating.set(false);
        }
        // The example's simulated sensor or its collector may go in the middle of a reading, which is a gap. Nothing
        // else may be one.
        assertTrue(Set.of(1, 3).containsAll(scans.get()));
        assertEquals(
                List.of(),
                output.toString(UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("ERROR unreachable")
                                && !line.contains("the chip's temperature could not be read")
                                && !line.contains("com/example/")
                                && !line.contains("plug latches"))
                        .toList());
        example.uninstall();
        for (int i = 0; i < 20 && loaders.stream().anyMatch(loader -> loader.get() != null); i++) {
            System.gc();
            Thread.sleep(100);
        }
        assertEquals(0, loaders.stream().filter(loader -> loader.get() != null).count());
        assertTrue("threads", Thread.getAllStackTraces().size() <= threads + 2);
        assertTrue("open files", openFiles() <= files + 2);
    }

    private static int openFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("/proc/self/fd"))) {
            return (int) files.count();
        }
    }

    @Test
    public void aStoppedTransportIsNamedAndNotReplacedByAnother() throws BundleException {
        bundle("transport-sim").stop();
        assertEquals(3, run("check"));
        assertTrue(output.toString(UTF_8).contains("transport-sim is not running"));
        bundle("transport-sim").start();
        assertEquals(1, run("check"));
    }
}
