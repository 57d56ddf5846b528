package org.ibscope.discovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;

/** A source for each subnet that this host's Active ports reach, or for one saved fabric. Close it after use. */
public final class Sources implements AutoCloseable {
    private final List<Source> sources = new ArrayList<>();
    private final List<Gap> gaps = new ArrayList<>();

    private Sources() {}

    /** Takes over a saved fabric. */
    static Sources of(Source saved) {
        Sources one = new Sources();
        one.sources.add(saved);
        return one;
    }

    /** Takes over the first live source, and opens one for each other subnet that its options allow. */
    static Sources around(Source first, MadService mad, Snapshots snapshots) {
        Sources all = of(first);
        try {
            MadSession session = first.session().orElseThrow();
            Function<LocalPort, Source> open =
                    port -> Source.live(mad.open(SubnetPorts.through(port, session.options())), first.call())
                            .withProbes(first.probes())
                            .withNames(first.names());
            List<LocalPort> ports = SubnetPorts.others(mad, session);
            Supplier<List<Fabric>> fabrics = () -> {
                if (all.sources.get(0).fabric().isEmpty()) {
                    all.add(ports, open, snapshots::fabric);
                }
                return all.sources.stream()
                        .flatMap(source -> source.fabric().stream())
                        .toList();
            };
            if (!ports.isEmpty()) {
                all.add(ports, open, snapshots::fabric);
            }
            all.gaps.addAll(
                    snapshots.lostSubnets(session.localPort(), SubnetPorts.allowed(mad, session.options()), fabrics));
            Set<Guid> hostPorts = SubnetPorts.activeGuids(mad);
            all.sources.replaceAll(source -> source.onHostWith(hostPorts));
            return all;
        } catch (RuntimeException e) {
            all.close();
            throw e;
        }
    }

    private void add(List<LocalPort> ports, Function<LocalPort, Source> open, Function<Source, Fabric> read) {
        List<Fabric> fabrics = new ArrayList<>(List.of(read.apply(sources.get(0))));
        for (LocalPort port : ports) {
            if (fabrics.stream().anyMatch(fabric -> fabric.hasPort(port.gid().guid()))) {
                continue;
            }
            try {
                sources.add(open.apply(port));
                Fabric fabric = read.apply(sources.get(sources.size() - 1));
                if (fabrics.stream().noneMatch(fabric::sharesSwitchWith)) {
                    fabrics.add(fabric);
                }
            } catch (IbException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                gaps.add(new Gap(
                        List.of(),
                        "the subnet of " + port.name() + " could not be read (" + e.getMessage() + ")",
                        "To leave it out, name another adapter with -C."));
            } finally {
                if (sources.size() > fabrics.size()) {
                    sources.remove(fabrics.size()).close();
                }
            }
        }
        for (int i = 0; i < fabrics.size(); i++) {
            sources.set(i, sources.get(i).among(fabrics.get(i), OtherSubnets.besides(fabrics.get(i), fabrics)));
        }
    }

    /** That of the default port comes first. */
    public List<Source> all() {
        return List.copyOf(sources);
    }

    /**
     * Those that have a node of a name, GUID or LID. If none has, it is the first, whose message will say so.
     *
     * @throws InputException if it is a LID that several subnets have, or may have
     */
    public List<Source> having(String node) {
        List<Source> found = sources.stream()
                .filter(source -> source.fabric()
                        .filter(fabric -> NodeFinder.has(fabric, node))
                        .isPresent())
                .toList();
        if (NodeFinder.isLid(node) && (found.size() > 1 || !gaps.isEmpty())) {
            throw new InputException(
                    "LID " + node
                            + " may mean a node in each subnet of this host. Give the node's name, or choose the subnet with -C");
        }
        return found.isEmpty() ? List.of(sources.get(0)) : found;
    }

    /**
     * Refuses to choose among several.
     *
     * @param what such as a node's name
     */
    public void requireOne(List<Source> candidates, String what) {
        if (candidates.size() > 1) {
            throw new InputException(what + " is in more than one subnet. Choose one with "
                    + candidates.stream()
                            .map(source -> source.session().orElseThrow().localPort())
                            .map(port -> "-C " + port.device() + " -P " + port.number())
                            .collect(Collectors.joining(" or ")));
        }
    }

    /** Hands one over. The caller is to close it. */
    Source keep(Source source) {
        sources.remove(source);
        return source;
    }

    /** Reads some of them at once, so that a window takes its time only once. The first snapshot has a gap for each subnet that could not be read at all. */
    public List<Snapshot> take(List<Source> which, Function<Source, Snapshot> reading) {
        Function<Source, Snapshot> withGaps =
                source -> reading.apply(source).withGaps(source.equals(which.get(0)) ? gaps : List.of());
        if (which.size() == 1) {
            return List.of(withGaps.apply(which.get(0)));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Snapshot> snapshots = new ArrayList<>();
            for (Future<Snapshot> each : threads.invokeAll(which.stream()
                    .<Callable<Snapshot>>map(source -> () -> withGaps.apply(source))
                    .toList())) {
                snapshots.add(each.get());
            }
            return snapshots;
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
    }
}
