package org.ibscope.discovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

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
            SubnetPorts ports = SubnetPorts.of(mad, session.options());
            for (LocalPort port : ports.others(mad, session)) {
                all.add(port, () -> first.through(mad.open(SubnetPorts.through(port, session.options()))), snapshots);
            }
            all.gaps.addAll(snapshots.lostSubnets(session.localPort(), ports, () -> all.read(snapshots)));
            for (Source source : all.sources) {
                List<Fabric> others = all.sources.stream()
                        .filter(other -> !other.equals(source))
                        .flatMap(other -> other.fabric().stream())
                        .toList();
                source.among(new OtherSubnets(others, source.equals(first), ports.activeGuids()));
            }
            return all;
        } catch (RuntimeException e) {
            all.close();
            throw e;
        }
    }

    private List<Fabric> read(Snapshots snapshots) {
        sources.forEach(source -> source.withFabric(snapshots.fabric(source)));
        return sources.stream().map(snapshots::fabric).toList();
    }

    private void add(LocalPort port, Supplier<Source> open, Snapshots snapshots) {
        List<Fabric> known = read(snapshots);
        try {
            OtherSubnets.behind(port, known, () -> {
                        try (Source candidate = open.get()) {
                            return Optional.of(snapshots.fabric(candidate));
                        }
                    })
                    .ifPresent(fabric -> sources.add(open.get().withFabric(fabric)));
        } catch (IbException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            gaps.add(new Gap(
                    List.of(),
                    "the subnet of " + port.name() + " could not be read (" + e.getMessage() + ")",
                    "To leave it out, name another adapter with -C."));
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
        List<Source> found = find(node);
        return found.isEmpty() ? List.of(sources.get(0)) : found;
    }

    private List<Source> find(String node) {
        List<Source> found = sources.stream()
                .filter(source -> source.fabric()
                        .filter(fabric -> NodeFinder.has(fabric, node))
                        .isPresent())
                .toList();
        if (NodeFinder.isLid(node) && (found.size() > 1 || !gaps.isEmpty())) {
            throw ambiguousLid(node);
        }
        return found;
    }

    /** The refusal of a LID that several subnets may have. */
    public static InputException ambiguousLid(String lid) {
        return new InputException("LID " + lid
                + " may mean a node in each subnet of this host. Give the node's name, or choose the subnet with -C");
    }

    /** Those that have all of some nodes. A node that is in none is left to the command's own message. */
    List<Source> havingAll(List<String> nodes) {
        List<String> found =
                nodes.stream().filter(node -> !find(node).isEmpty()).toList();
        List<Source> common = new ArrayList<>(found.isEmpty() ? sources.subList(0, 1) : sources);
        for (String node : found) {
            common.retainAll(find(node));
            if (common.isEmpty()) {
                throw new InputException(Text.quote(node)
                        + " is in another subnet than the nodes before it. Name those of one subnet at a time");
            }
        }
        return common;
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

    /** Hands over the only candidate. The caller is to close it. */
    Source keepOne(List<Source> candidates, String what) {
        requireOne(candidates, what);
        sources.remove(candidates.get(0));
        return candidates.get(0);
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
