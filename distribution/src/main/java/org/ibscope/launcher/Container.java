package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.ibscope.caller.CommandEntry;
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
    private static final String ENTRY = "(objectClass=org.ibscope.caller.CommandEntry)";
    private static final long STOP_MILLIS = 5000;

    /** Only its classes are used. Started, it would open a console of its own. */
    private static final String NEVER_STARTED = "org.apache.felix.gogo.jline";

    /** Begins the location of a jar of the installation that the framework has a copy of. */
    static final String COPIED = "copy:";

    /** How long the framework is to run. A shell follows the deploy folder; a service may outlast an upgrade too. */
    enum Lifetime {
        ONE_COMMAND,
        SHELL,
        SERVICE
    }

    private final BundleProblems problems = new BundleProblems();
    private final Catalog catalog;
    private final BundleCache cache;
    private final Framework felix;

    Container(Catalog catalog, Map<String, String> properties, BundleCache cache) {
        this.catalog = catalog;
        this.cache = cache;
        Map<String, String> configuration = new HashMap<>(properties);
        configuration.put(Constants.FRAMEWORK_STORAGE, cache.folder.toString());
        configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SystemPackages.SHARED);
        // Declarative Services would print a stack trace each time that a component throws; bundles says it in a line.
        configuration.put("ds.log.enabled", String.valueOf(isDebug()));
        configuration.put("felix.cache.locking", "false");
        configuration.put("felix.resolver.parallelism", "1");
        felix = new FrameworkFactory().newFramework(configuration);
    }

    static boolean isDebug() {
        return "debug".equalsIgnoreCase(System.getenv("IBSCOPE_LOG"));
    }

    /** Starts the plan's bundles. A jar that fails costs only itself. */
    void start(StartPlan plan, Lifetime lifetime) throws LaunchException {
        cache.create(lifetime == Lifetime.SERVICE);
        Thread sweeper = new Thread(cache::removeAbandoned, "ibscope-sweep");
        sweeper.setDaemon(true);
        sweeper.start();
        try {
            felix.start();
            BundleContext context = felix.getBundleContext();
            context.registerService(
                    Supplier.class.getName(), problems, FrameworkUtil.asDictionary(Map.of("ibscope.problems", "true")));
            context.registerService(
                    BiFunction.class.getName(),
                    new PackageContents(catalog, context.getProperty("ibscope.profile")),
                    FrameworkUtil.asDictionary(Map.of("ibscope.contents", "true")));
            List<Bundle> bundles = new ArrayList<>(), toStart = new ArrayList<>();
            for (BundleInfo info : plan.bundles()) {
                if (!catalog.isInstalled(info)) {
                    continue;
                }
                try {
                    Bundle bundle = lifetime == Lifetime.SERVICE
                            ? context.installBundle(COPIED + info.jar.toUri(), Files.newInputStream(info.jar))
                            : context.installBundle("reference:" + info.jar.toUri());
                    bundles.add(bundle);
                    if (plan.starts(info) && !NEVER_STARTED.equals(info.symbolicName)) {
                        toStart.add(bundle);
                    }
                } catch (BundleException | IOException e) {
                    problems.report(info.jar.toString(), e);
                }
            }
            // One pass is quicker than one for each. Starting tells why any is left unresolved.
            felix.adapt(FrameworkWiring.class).resolveBundles(bundles);
            WarmUp.nativePart(felix.getBundleContext());
            toStart.forEach(problems::start);
            Deployer deployer = new Deployer(context, catalog.deploy, problems);
            deployer.load(plan::loads);
            if (isDebug()) {
                System.err.println("ibscope: started "
                        + String.join(
                                " ",
                                plan.bundles().stream()
                                        .filter(plan::starts)
                                        .map(BundleInfo::name)
                                        .toList()));
            }
            if (lifetime != Lifetime.ONE_COMMAND) {
                deployer.watch();
            }
        } catch (BundleException e) {
            throw new LaunchException(ExitStatus.CANNOT_RUN, "cannot start: " + e);
        }
    }

    List<Bundle> bundles() {
        return List.of(felix.getBundleContext().getBundles());
    }

    BundleChanges bundleChanges() {
        return new BundleChanges(felix.getBundleContext(), problems);
    }

    /** It is looked up each time, because core-mad may be replaced. */
    CommandEntry entry() throws LaunchException {
        List<ServiceReference<?>> references = find(ENTRY);
        if (!references.isEmpty()
                && felix.getBundleContext().getService(references.get(0)) instanceof CommandEntry entry) {
            return entry;
        }
        throw new LaunchException(
                ExitStatus.CANNOT_RUN,
                "the bundle core-mad is not running; in a service, 'bundles start core-mad' starts it, and elsewhere the installation is damaged");
    }

    /** The ids of the services that it takes to run a command, or none if one is missing. */
    List<Object> providers(String command) {
        List<ServiceReference<?>> entries = find(ENTRY);
        List<ServiceReference<?>> commands =
                find("(ibscope.command.name=" + command.replaceAll("[\\\\()*]", "\\\\$0") + ")");
        return entries.isEmpty() || commands.isEmpty()
                ? List.of()
                : Stream.concat(entries.stream(), commands.stream())
                        .map(service -> service.getProperty(Constants.SERVICE_ID))
                        .toList();
    }

    private List<ServiceReference<?>> find(String filter) {
        try {
            ServiceReference<?>[] found = felix.getBundleContext().getAllServiceReferences(null, filter);
            return found == null ? List.of() : List.of(found);
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Removes its files, for a process that is about to end. */
    void abandon() {
        cache.remove();
    }

    void stop() {
        try {
            felix.stop();
            felix.waitForStop(STOP_MILLIS);
        } catch (BundleException | InterruptedException e) {
            System.err.println("ibscope: could not stop in good order: " + e.getMessage());
        } finally {
            cache.remove();
        }
    }
}
