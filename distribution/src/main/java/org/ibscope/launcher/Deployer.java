package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;

/** Keeps the framework in step with the jars in the deploy folder. A jar that fails costs only itself, and an update that fails is undone. */
final class Deployer {
    private static final long POLL_MILLIS = 500, REFRESH_MILLIS = 5000;

    private final BundleContext context;
    private final Bundle framework;
    private final Path folder;
    private final BundleProblems problems;
    private final Map<Path, String> loaded = new HashMap<>();

    /** The jars in whose place an earlier version runs. */
    private final Set<Path> undone = new HashSet<>();

    /** A bundle that was running when its jar was replaced or removed. */
    private record Previous(Path jar, String symbolicName, InputStream content) {}

    Deployer(BundleContext context, Path folder, BundleProblems problems) {
        this.context = context;
        this.framework = context.getBundle();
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
        while (true) {
            try {
                Thread.sleep(POLL_MILLIS);
                before = poll(before);
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException | Error e) {
                if (framework.getState() != Bundle.ACTIVE) {
                    return;
                }
                FailureLog.report("a change in " + folder + " failed", e);
            }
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
        // An update that was undone gets another try, like any jar that failed: what it lacked may have come.
        List<Path> outdated = loaded.keySet().stream()
                .filter(jar -> undone.contains(jar) || !Objects.equals(loaded.get(jar), now.get(jar)))
                .toList();
        List<Path> fresh = now.keySet().stream()
                .filter(jar -> !Objects.equals(now.get(jar), loaded.get(jar)))
                .toList();
        // Noted first, so that a change which throws is not repeated at each poll.
        loaded.clear();
        loaded.putAll(now);
        undone.clear();
        List<Previous> previous = new ArrayList<>();
        outdated.forEach(jar -> keep(jar, previous));
        // Removals go first, since a new release under a new name may clash with the old.
        remove(outdated);
        List<Path> toStart = now.keySet().stream()
                .filter(jar -> fresh.contains(jar) || outdated.contains(jar) || hasFailed(jar))
                .sorted()
                .toList();
        toStart.forEach(this::install);
        toStart.forEach(this::start);
        undoFailed(previous, toStart);
    }

    private void keep(Path jar, List<Previous> previous) {
        Bundle bundle = context.getBundle(location(jar));
        if (bundle != null && bundle.getState() == Bundle.ACTIVE) {
            try {
                previous.add(new Previous(jar, bundle.getSymbolicName(), BundleJar.of(bundle)));
            } catch (BundleException e) {
                FailureLog.report("an update of " + jar + " could not be undone", e);
            }
        }
    }

    /** Puts back each bundle whose successor, in the same file or with the same name, did not start. */
    private void undoFailed(List<Previous> previous, List<Path> tried) {
        Map<String, String> failures = problems.get();
        for (Previous old : previous) {
            List<Path> successors = tried.stream()
                    .filter(jar -> jar.equals(old.jar) || holds(jar, old.symbolicName))
                    .toList();
            if (!successors.isEmpty() && successors.stream().allMatch(jar -> failures.containsKey(location(jar)))) {
                Path jar = successors.get(0);
                remove(List.of(jar));
                install(jar, old.content);
                undone.add(jar);
            }
        }
        if (!undone.isEmpty()) {
            // Those that import from them come back too.
            tried.stream().filter(jar -> undone.contains(jar) || hasFailed(jar)).forEach(this::start);
            undone.removeIf(this::hasFailed);
            undone.forEach(jar -> problems.reportUndone(location(jar), String.valueOf(failures.get(location(jar)))));
        }
    }

    private boolean holds(Path jar, String symbolicName) {
        Bundle bundle = context.getBundle(location(jar));
        return bundle != null && symbolicName.equals(bundle.getSymbolicName());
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

    private void remove(List<Path> jars) {
        List<Bundle> stale = new ArrayList<>();
        for (Path jar : jars) {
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
        if (!stale.isEmpty()) {
            refresh(context, stale);
        }
    }

    /** From a stream, so that the framework has a copy of its own and the file may be overwritten. */
    private void install(Path jar) {
        try (InputStream in = Files.newInputStream(jar)) {
            install(jar, in);
        } catch (IOException e) {
            problems.report(location(jar), e);
        }
    }

    private void install(Path jar, InputStream content) {
        try {
            Bundle bundle = context.installBundle(location(jar), content);
            if (bundle.getSymbolicName() == null) {
                bundle.uninstall();
                throw new BundleException("it is no OSGi bundle: its manifest has no Bundle-SymbolicName");
            }
        } catch (BundleException e) {
            problems.report(location(jar), e);
        }
    }

    private void start(Path jar) {
        Bundle bundle = context.getBundle(location(jar));
        if (bundle != null) {
            problems.start(bundle);
        }
    }
}
