package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
                CoreOptions.systemPackages("org.slf4j;version=2.0.20", "picocli;version=4.7.7")));
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("root"), "distribution/target/ibscope/bundles")
                .normalize())) {
            files.filter(Files::isRegularFile)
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
    public void everyBundleStartsExportsNothingInternalAndImportsNoTransportOrVendor() {
        assertEquals(12, ours().size());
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
    public void aStoppedTransportIsNamedAndNotReplacedByAnother() throws BundleException {
        bundle("transport-sim").stop();
        assertEquals(3, run("check"));
        assertTrue(output.toString(UTF_8).contains("transport-sim is not running"));
        bundle("transport-sim").start();
        assertEquals(1, run("check"));
    }
}
