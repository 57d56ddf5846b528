package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;

/** Keeps the framework in step with the jars in the deploy folder. A jar that fails costs only itself. */
final class Deployer {
    private static final long POLL_MILLIS = 500, REFRESH_MILLIS = 5000;

    private final BundleContext context;
    private final Path folder;
    private final BundleProblems problems;
    private final Map<Path, String> loaded = new HashMap<>();

    Deployer(BundleContext context, Path folder, BundleProblems problems) {
        this.context = context;
        this.folder = folder;
        this.problems = problems;
    }

    /** Each jar, with what tells that it has changed. */
    private Map<Path, String> stamps() throws IOException {
        Map<Path, String> stamps = new HashMap<>();
        for (Path jar : Folders.jarsIn(folder)) {
            try {
                BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
                stamps.put(jar, file.size() + " " + file.lastModifiedTime() + " " + file.fileKey());
            } catch (IOException e) {
                stamps.put(jar, "unreadable");
            }
        }
        return stamps;
    }

    void load(Predicate<Path> wanted) {
        try {
            Map<Path, String> stamps = stamps();
            stamps.keySet().removeIf(wanted.negate());
            apply(stamps);
        } catch (IOException e) {
            problems.report(folder.toString(), e);
        }
    }

    void watch() {
        Thread thread = new Thread(this::follow, "ibscope-deploy");
        thread.setDaemon(true);
        thread.start();
    }

    private void follow() {
        Map<Path, String> before = Map.of();
        try {
            while (true) {
                Thread.sleep(POLL_MILLIS);
                before = poll(before);
            }
        } catch (InterruptedException | IllegalStateException stopping) {
            // The framework has gone.
        }
    }

    /** Acts only once the folder has stood still for a round, so that half a copy is not taken for a damaged jar. */
    private Map<Path, String> poll(Map<Path, String> before) {
        try {
            Map<Path, String> now = stamps();
            if (now.equals(before)) {
                apply(now);
            }
            return now;
        } catch (IOException | UncheckedIOException e) {
            problems.report(folder.toString(), e);
            return before;
        }
    }

    private void apply(Map<Path, String> now) {
        if (now.equals(loaded)) {
            return;
        }
        // Removals go first, since a new release under a new name may clash with the old.
        List<Bundle> stale = new ArrayList<>();
        loaded.forEach((jar, stamp) -> {
            if (!stamp.equals(now.get(jar))) {
                remove(jar, stale);
            }
        });
        if (!stale.isEmpty()) {
            refresh(context, stale);
        }
        // One that failed before gets another try: what it lacked may have come.
        List<Path> fresh = now.keySet().stream()
                .filter(jar -> !Objects.equals(now.get(jar), loaded.get(jar)) || hasFailed(jar))
                .sorted()
                .toList();
        loaded.clear();
        loaded.putAll(now);
        List<Bundle> installed = new ArrayList<>();
        fresh.forEach(jar -> install(jar, installed));
        installed.forEach(problems::start);
    }

    /** Lets go of the old classes of bundles that were removed or updated, and restarts the bundles that used them. */
    static void refresh(BundleContext context, List<Bundle> stale) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        context.getBundle().adapt(FrameworkWiring.class).refreshBundles(stale, event -> done.complete(true));
        if (!done.completeOnTimeout(false, REFRESH_MILLIS, TimeUnit.MILLISECONDS)
                .join()) {
            System.err.println("ibscope: a removed bundle is slow to stop");
        }
    }

    /** That includes one which lost its imports when another jar was replaced. */
    private boolean hasFailed(Path jar) {
        Bundle bundle = context.getBundle(location(jar));
        return problems.has(location(jar)) || (bundle != null && bundle.getState() == Bundle.INSTALLED);
    }

    private static String location(Path jar) {
        return jar.toUri().toString();
    }

    private void remove(Path jar, List<Bundle> stale) {
        problems.forget(location(jar));
        Bundle bundle = context.getBundle(location(jar));
        if (bundle != null) {
            try {
                bundle.uninstall();
                stale.add(bundle);
            } catch (BundleException e) {
                problems.report(location(jar), e);
            }
        }
    }

    /** From a stream, so that the framework has a copy of its own and the file may be overwritten. */
    private void install(Path jar, List<Bundle> installed) {
        try (InputStream in = Files.newInputStream(jar)) {
            Bundle bundle = context.installBundle(location(jar), in);
            if (bundle.getSymbolicName() == null) {
                bundle.uninstall();
                throw new BundleException("it is no OSGi bundle: its manifest has no Bundle-SymbolicName");
            }
            installed.add(bundle);
        } catch (BundleException | IOException e) {
            problems.report(location(jar), e);
        }
    }
}
