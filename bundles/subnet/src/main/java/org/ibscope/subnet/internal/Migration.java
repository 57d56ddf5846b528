package org.ibscope.subnet.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;

/** Decides whether a folder of release 1.1.0 may be migrated now, and keeps others out meanwhile. */
final class Migration implements OldFolder {
    static final String RETIRED = "from-1.1.0";

    private static final String HISTORY = "history.db";

    private final Path root;
    private final boolean isSimulated;
    private final Runnable onStep;
    private final SubnetFolders real, simulated;

    /** Whoever comes first migrates both the real and the simulated data. {@code isSimulated} is about the caller. */
    Migration(Path root, boolean isSimulated, Runnable onStep) {
        this.root = root;
        this.isSimulated = isSimulated;
        this.onStep = onStep;
        real = new SubnetFolders(root);
        simulated = new SubnetFolders(root.resolve("simulated"));
    }

    /** The old files whose names match, by name. */
    List<Path> files(String pattern) {
        return files(root, pattern);
    }

    private static List<Path> files(Path folder, String pattern) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> String.valueOf(file.getFileName()).matches(pattern))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException("cannot read " + folder + ": " + UserFiles.cause(e), e);
        }
    }

    /** Runs {@code work} if an old file's name matches. */
    void run(String pattern, Consumer<? super Migration> work) {
        if (files(pattern).isEmpty()) {
            return;
        }
        Optional<String> obstacle = Files.isWritable(root)
                ? underLock(pattern, work)
                : Optional.of(
                        "this user may not write there. Start the service, or run this command once as a user who may");
        if (obstacle.isPresent() && mayHoldCallersData()) {
            throw new Blocked(
                    root + " holds the state of ibscope 1.1.0, which must be migrated first, but " + obstacle.get(),
                    isolations(isSimulated));
        }
    }

    Path isolations(boolean ofSimulator) {
        return root.resolve(ofSimulator ? "isolations-sim.json" : "isolations.json");
    }

    /** A demo need not wait for a real fabric's old service, nor the other way round. */
    private boolean mayHoldCallersData() {
        boolean hasSimulated = hasHad("simulated-.*\\.json|isolations-sim\\.json");
        return isSimulated ? hasSimulated : !hasSimulated || hasHad("(watch|cables)-.*\\.json|isolations\\.json");
    }

    /** The history may still be waiting when the other files have been retired. */
    private boolean hasHad(String pattern) {
        return !files(pattern).isEmpty()
                || !files(root.resolve(RETIRED), pattern).isEmpty();
    }

    /** Returns what stands in the way. */
    private Optional<String> underLock(String pattern, Consumer<? super Migration> work) {
        List<LockFile> held = new ArrayList<>();
        try {
            held.add(LockFile.take(root.resolve(RETIRED).resolve("lock")));
            if (files(pattern).isEmpty()) {
                return Optional.empty();
            }
            Optional<Long> service = OldService.in(root);
            if (service.isPresent()) {
                return Optional.of("its service is still running (process " + service.get()
                        + "). Stop that, or restart it with this release");
            }
            // SQLite keeps a lock on a file that it has open. The history's is given back, for its own migration.
            for (Path inUse : files("history\\.db|isolations(-sim)?\\.json\\.lock")) {
                Optional<LockFile> lock = LockFile.tryTake(inUse);
                if (lock.isEmpty()) {
                    return Optional.of("another program is using " + inUse.getFileName()
                            + ". If that is the service of 1.1.0, stop it");
                }
                lock.ifPresent(inUse.endsWith(HISTORY) ? LockFile::close : held::add);
            }
            work.accept(this);
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of("that failed: " + e.getMessage() + ". Nothing is lost; fix that, and try again");
        } finally {
            held.forEach(LockFile::close);
        }
    }

    /** Refuses to serve beside an old service, even one that has written nothing yet. */
    void requireNoOldService() {
        Optional<Long> service =
                Files.isDirectory(root) && mayHoldCallersData() ? OldService.in(root) : Optional.empty();
        if (service.isPresent()) {
            throw new InputException("a service of ibscope 1.1.0 is already using " + root + " (process "
                    + service.get() + "). Stop it first, or name another folder in IBSCOPE_STATE");
        }
    }

    SubnetFolders side(boolean ofSimulator) {
        return ofSimulator ? simulated : real;
    }

    @Override
    public Path file(String name) {
        return root.resolve(name);
    }

    Path root() {
        return root;
    }

    @Override
    public List<Subnet> known(boolean ofSimulator) {
        return side(ofSimulator).known();
    }

    @Override
    public Subnet remember(boolean ofSimulator, Set<PortId> members) {
        List<Subnet> known = known(ofSimulator);
        Subnet subnet = members.isEmpty() && !known.isEmpty()
                ? known.get(0)
                : side(ofSimulator).remember(new Identity(members, null));
        step();
        return subnet;
    }

    @Override
    public void retire(Path file) {
        Path target = root.resolve(RETIRED).resolve(String.valueOf(file.getFileName()));
        // Someone may have gone back to 1.1.0 for a while.
        for (int number = 2; Files.exists(target); number++) {
            target = target.resolveSibling(file.getFileName() + "." + number);
        }
        try {
            Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new InputException("cannot move " + file + ": " + UserFiles.cause(e), e);
        }
        step();
    }

    @Override
    public void step() {
        onStep.run();
    }
}
