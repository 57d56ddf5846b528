package org.ibscope.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.launcher.BundleInfo.Origin;

/**
 * The bundles that one run needs. From the command's component it follows each reference, optional ones too, to all the
 * components that provide that service, and starts their bundles. A bundle that only supplies packages is installed, but
 * its components are not started.
 */
final class StartPlan {
    static final String COMMAND = "org.ibscope.command.IbCommand";
    private static final String COMMANDS = "org.ibscope.command.Commands";
    private static final String RECORDER = "org.ibscope.mad.transport.Recorder";
    private static final String TRANSPORT = "org.ibscope.mad.transport.Transport";

    private final Catalog catalog;
    private final List<BundleInfo> available;
    private final String transportBundle;
    private final Map<String, List<BundleInfo>> exporters = new HashMap<>();
    private final Set<BundleInfo> installed = new HashSet<>(), started = new HashSet<>();
    private final Set<ComponentInfo> followed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> services = new HashSet<>();
    private boolean complete;

    private StartPlan(Catalog catalog, Profile profile, String transport) {
        this.catalog = catalog;
        available = profile.available();
        transportBundle = "transport-" + transport;
        for (BundleInfo bundle : available) {
            for (String name : bundle.exports) {
                List<BundleInfo> known = exporters.get(name);
                if (known == null) {
                    known = new ArrayList<>();
                    exporters.put(name, known);
                }
                known.add(bundle);
            }
        }
    }

    /** @param withApart whether to start those that are {@linkplain Catalog#apartWith kept apart} too */
    static StartPlan everything(Catalog catalog, Profile profile, boolean withApart) {
        StartPlan plan = new StartPlan(catalog, profile, "");
        plan.startEverything(withApart);
        return plan;
    }

    /** Everything, and of the bundles that are kept apart at least those that serve itself uses. */
    static StartPlan forService(Catalog catalog, Profile profile, boolean withApart) {
        StartPlan plan = forCommand(catalog, profile, "serve", "");
        plan.startEverything(withApart);
        return plan;
    }

    static StartPlan forCommand(Catalog catalog, Profile profile, String command, String transport) {
        StartPlan plan = new StartPlan(catalog, profile, transport);
        boolean found = false;
        for (BundleInfo bundle : plan.available) {
            boolean isCore = bundle.name().equals(Catalog.CORE);
            if (isCore) {
                plan.start(bundle);
            }
            for (ComponentInfo component : bundle.components) {
                if (component.commands().contains(command)) {
                    found = true;
                    plan.follow(bundle, component);
                    if (isCore) {
                        // Its commands list the bundles and commands that there are.
                        plan.startEverything(true);
                    }
                } else if (component.immediate() && bundle.origin == Origin.THIRD_PARTY) {
                    plan.follow(bundle, component);
                }
            }
            if (bundle.origin == Origin.THIRD_PARTY && (bundle.opaque || plan.lacksImport(bundle))) {
                // One that cannot run is tried too, so that every command warns of it.
                plan.startEverything(false);
            }
        }
        if (!found) {
            plan.startEverything(false);
        }
        return plan;
    }

    private boolean lacksImport(BundleInfo bundle) {
        for (String name : bundle.imports) {
            if (!exporters.containsKey(name) && !SystemPackages.has(name)) {
                return true;
            }
        }
        return false;
    }

    private void startEverything(boolean withApart) {
        complete = true;
        for (BundleInfo bundle : available) {
            if (withApart || catalog.apartWith(bundle) == null) {
                installed.add(bundle);
                started.add(bundle);
            }
        }
    }

    private void follow(BundleInfo bundle, ComponentInfo component) {
        if (!followed.add(component)) {
            return;
        }
        start(bundle);
        for (String service : component.required()) {
            startProviders(service);
        }
        for (String service : component.optional()) {
            if (!service.equals(RECORDER)) {
                startProviders(service);
            }
        }
    }

    /** Only a run that records pays for that bundle. */
    void startRecorder() {
        startProviders(RECORDER);
    }

    private void startProviders(String service) {
        if (service.equals(COMMANDS) || service.equals(COMMAND)) {
            // It may run any other command.
            startEverything(false);
        } else if (services.add(service)) {
            for (BundleInfo bundle : available) {
                if (!service.equals(TRANSPORT) || !isUnusedTransport(bundle)) {
                    for (ComponentInfo component : bundle.components) {
                        if (component.provides().contains(service)) {
                            follow(bundle, component);
                        }
                    }
                }
            }
        }
    }

    private boolean isUnusedTransport(BundleInfo bundle) {
        return bundle.origin == Origin.IBSCOPE && !bundle.name().equals(transportBundle);
    }

    private void start(BundleInfo bundle) {
        if (!started.add(bundle)) {
            return;
        }
        install(bundle);
        for (ComponentInfo component : bundle.components) {
            if (component.immediate() || bundle.hasActivator) {
                follow(bundle, component);
            }
        }
        String group = catalog.apartWith(bundle);
        if (group != null) {
            for (BundleInfo other : available) {
                if (group.equals(catalog.apartWith(other))) {
                    start(other);
                }
            }
        }
    }

    private void install(BundleInfo bundle) {
        if (!installed.add(bundle)) {
            return;
        }
        if (bundle.origin == Origin.THIRD_PARTY && bundle.imports.contains("org.osgi.framework")) {
            // It can look up services that it has not declared.
            startEverything(false);
        }
        if (bundle.hasActivator || bundle.components.isEmpty()) {
            start(bundle);
        }
        installExporters(bundle.imports);
        installExporters(bundle.optionalImports);
    }

    private void installExporters(List<String> packages) {
        for (String name : packages) {
            for (BundleInfo exporter : exporters.getOrDefault(name, List.of())) {
                install(exporter);
            }
        }
    }

    /** In the order in which they start. */
    List<BundleInfo> bundles() {
        List<BundleInfo> bundles = new ArrayList<>(available);
        bundles.retainAll(installed);
        return bundles;
    }

    boolean starts(BundleInfo bundle) {
        return started.contains(bundle);
    }

    /** Whether a jar of the deploy folder is to be loaded. */
    boolean loads(Path jar) {
        return complete || installed.stream().anyMatch(bundle -> bundle.jar.equals(jar));
    }

    /** Whether it gave up choosing, or was not asked to. */
    boolean isComplete() {
        return complete;
    }

    /** What its bundles import from the framework and the JDK. */
    Set<String> systemImports() {
        Set<String> names = new HashSet<>();
        for (BundleInfo bundle : installed) {
            names.addAll(bundle.imports);
            names.addAll(bundle.optionalImports);
        }
        names.removeAll(exporters.keySet());
        return names;
    }

    boolean hasThirdParty() {
        for (BundleInfo bundle : installed) {
            if (bundle.origin == Origin.THIRD_PARTY) {
                return true;
            }
        }
        return false;
    }
}
