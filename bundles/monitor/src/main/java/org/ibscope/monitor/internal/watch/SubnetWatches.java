package org.ibscope.monitor.internal.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** Keeps a watch on each subnet that this host's Active ports reach, each on a thread of its own. A port may become Active at any time. */
public final class SubnetWatches implements AutoCloseable {
    /** A port that has led to no new subnet, or could not be scanned, is tried again after this, or when another port comes or goes. */
    private static final Duration RETRY = Duration.ofMinutes(5);

    /** Runs one subnet's sweeps until its thread is interrupted. */
    public interface Sweeps {
        /** {@code swept} must be told of each sweep. */
        void run(FabricAccess access, Supplier<OtherSubnets> others, Consumer<WatchState> swept)
                throws InterruptedException;
    }

    private final class Watcher {
        private final FabricAccess access;
        private final Thread thread = new Thread(this::run, "ibscope-watch");
        private volatile @Nullable Fabric fabric;
        private volatile Optional<Path> folder = Optional.empty();

        Watcher(FabricAccess access) {
            this.access = access;
        }

        private void run() {
            try {
                sweeps.run(access, this::others, state -> {
                    fabric = state.fabric();
                    folder = state.folder();
                });
            } catch (InterruptedException e) {
                // It was told to stop.
            } catch (RuntimeException | Error e) {
                failure.completeExceptionally(e);
            }
        }

        private boolean usesOneOf(List<LocalPort> ports) {
            return ports.stream().map(Subnet.Via::of).anyMatch(access::uses);
        }

        private OtherSubnets others() {
            return new OtherSubnets(fabrics(other -> !other.equals(this)), equals(watchers.get(0)), hostPorts);
        }
    }

    private final FabricAccess first;
    private final Subnets subnets;
    private final Sweeps sweeps;
    private final Consumer<String> note;
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private volatile Set<Guid> hostPorts = Set.of();
    private final Map<String, Long> tried = new HashMap<>();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    /** {@code first} is that of the default port, or of the one that the user named. */
    public SubnetWatches(FabricAccess first, Subnets subnets, Sweeps sweeps, Consumer<String> note) {
        this.first = first;
        this.subnets = subnets;
        this.sweeps = sweeps;
        this.note = note;
    }

    /**
     * Returns only by an interrupt, or by what ends one of the watches.
     *
     * @param count is told how many subnets there are, before any new one is swept
     */
    public void run(Duration interval, IntConsumer count) throws InterruptedException {
        Watcher own = new Watcher(first);
        watchers.add(own);
        boolean hasSoughtLost = false;
        // A plan is divided among the subnets, so all must be known before the first is judged.
        if (first.mayReachOthers()) {
            scan(first).ifPresent(scanned -> own.fabric = scanned);
        }
        while (true) {
            SubnetPorts ports = first.ports();
            if (!hostPorts.equals(ports.activeGuids())) {
                hostPorts = ports.activeGuids();
                tried.clear();
            }
            if (own.fabric != null && first.isSettled()) {
                ports.active().forEach(port -> look(port, ports.active()));
                if (!hasSoughtLost) {
                    hasSoughtLost = true;
                    subnets.lost(ports, () -> fabrics(any -> true)).forEach(this::watchLost);
                }
            }
            count.accept(watchers.size());
            watchers.stream()
                    .map(each -> each.thread)
                    .filter(thread -> thread.getState() == Thread.State.NEW)
                    .forEach(Thread::start);
            try {
                failure.get(interval.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                // All is well.
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
            }
        }
    }

    /** A port may lead to a new subnet, or to that of a watch which has lost its own port. */
    private void look(LocalPort port, List<LocalPort> active) {
        Long last = tried.get(port.name());
        if (last != null && System.nanoTime() - last < RETRY.toNanos()) {
            return;
        }
        Watcher candidate = new Watcher(first.through(Subnet.Via.of(port), null));
        Fabric fabric = OtherSubnets.behind(port, fabrics(each -> each.usesOneOf(active)), () -> {
                    tried.put(port.name(), System.nanoTime());
                    return scan(candidate.access);
                })
                .orElse(null);
        if (fabric == null || CurrentScan.isCutOff(fabric)) {
            return;
        }
        // A watch whose own link is down sees nothing, but its subnet is still the same.
        Optional<Path> folder = folderOf(fabric, port);
        Watcher same = watchers.stream()
                .filter(each -> (folder.isPresent() && each.folder.equals(folder))
                        || Stream.ofNullable(each.fabric).anyMatch(fabric::sharesSwitchWith))
                .findFirst()
                .orElse(null);
        if (same == null) {
            candidate.fabric = fabric;
            watchers.add(candidate);
        } else if (!same.usesOneOf(active)) {
            same.fabric = fabric;
            same.access.moveTo(Subnet.Via.of(port));
        }
    }

    /** A subnet whose link or adapter was lost before the service started is a fault, and is watched for its return. */
    private void watchLost(Subnet.Via port, Subnet subnet) {
        if (watchers.stream().noneMatch(each -> each.access.uses(port))) {
            Watcher watcher = new Watcher(first.through(port, subnet));
            watcher.fabric = scan(watcher.access).orElse(null);
            watcher.folder = Optional.of(subnet.folder());
            watchers.add(watcher);
        }
    }

    private Optional<Path> folderOf(Fabric fabric, LocalPort port) {
        try {
            return Optional.of(subnets.of(fabric, port).folder());
        } catch (InputException e) {
            // Each watch reports a state folder that cannot be read.
            return Optional.empty();
        }
    }

    private List<Fabric> fabrics(Predicate<Watcher> which) {
        return watchers.stream()
                .filter(which)
                .flatMap(each -> Stream.ofNullable(each.fabric))
                .toList();
    }

    private Optional<Fabric> scan(FabricAccess access) {
        try (MadSession session = access.open()) {
            return Optional.of(access.scan(session));
        } catch (IbException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            note.accept("a subnet could not be scanned: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Waits until each watch has saved its state. */
    @Override
    public void close() {
        watchers.forEach(each -> each.thread.interrupt());
        boolean wasInterrupted = Thread.interrupted();
        try {
            for (Watcher each : watchers) {
                each.thread.join();
            }
        } catch (InterruptedException e) {
            wasInterrupted = true;
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
