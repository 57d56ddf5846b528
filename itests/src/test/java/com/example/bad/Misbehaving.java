package com.example.bad;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A bundle whose parts go wrong in every way, beside one reader of files that works. */
public final class Misbehaving implements BundleActivator {
    private record BadCheck(String id, Runnable fault) implements Check {
        @Override
        public Duration deadline() {
            return Duration.ofSeconds(1);
        }

        @Override
        public List<Finding> run(Snapshot snapshot) {
            fault.run();
            return List.of();
        }
    }

    private record BadCollector(String name, Runnable fault) implements Collector {
        @Override
        public Optional<Duration> interval() {
            return Optional.of(Duration.ZERO);
        }

        @Override
        public Snapshot collect(Snapshot snapshot, Context context) {
            fault.run();
            return snapshot;
        }
    }

    @Override
    public void start(BundleContext context) {
        Runnable asserts = () -> {
            throw new AssertionError("on purpose");
        };
        context.registerService(Check.class, new BadCheck("asserts", asserts), null);
        context.registerService(Check.class, new BadCheck("recurses", () -> recurse(0)), null);
        context.registerService(
                Check.class, new BadCheck("hangs", () -> new Semaphore(0).acquireUninterruptibly()), null);
        context.registerService(Collector.class, new BadCollector("fans", asserts), null);
        context.registerService(SnapshotReader.class, Misbehaving::read, null);
    }

    private static int recurse(int depth) {
        return depth < 0 ? 0 : 1 + recurse(depth + 1);
    }

    /** Takes a folder for a fabric of one switch with its name, and fails on all else. */
    private static Optional<Snapshot> read(SnapshotReader.Input input) {
        if (!input.isFolder()) {
            throw new AssertionError("on purpose");
        }
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.SWITCH, 8)
                .description(input.path().getFileName().toString());
        return Optional.of(Snapshot.of(fabric.build()));
    }

    @Override
    public void stop(BundleContext context) {}
}
